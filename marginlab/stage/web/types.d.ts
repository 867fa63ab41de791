// The shapes that Python sends. marginlab/picture.py and marginlab/marks.py make them.

type Row = [x1: number, x2: number, label: number];
type Pair = [number, number];
type Box = [left: number, right: number, bottom: number, top: number];
/** Only the fields that differ from their defaults. */
type Scene = Record<string, any>;
type Packed = { dtype: string; bdata: string };
type Pen = CanvasRenderingContext2D;

interface Field {
  kind: string;
  label: string;
  help: string;
  default: any;
  when: Record<string, any[]>;
  role: "recipe" | "data" | "setting" | "look" | "place";
  resets: string[];
  tied: boolean;
  low: number;
  high: number;
  whole: boolean;
  slider: Pair | null;
  log: boolean;
  options: Record<string, string>;
}

/** A field's control, or else a button that sets fields. */
interface Control {
  field?: string;
  label: string;
  set: Scene;
  when: Record<string, any[]>;
}

interface Config {
  page: string;
  title: string;
  api: string;
  /** Where others on the network reach this machine, if the server lets them. */
  room: string;
  files: string;
  fields: Record<string, Field>;
  controls: Control[];
  advanced: Control[];
  reminders: Control[];
  tabs: Record<string, string>;
  /** For each page, the name of each tab's run, with "" for the rest. */
  runs: Record<string, Record<string, string>>;
  fixed: Scene;
  glossary: Record<string, string>;
  scene: Scene;
  /** The address held no scene, so `scene` is the page's example. */
  example: boolean;
  notice?: string;
  /** Points from the import dialog. */
  offer?: { id: string; scene: Scene; notice: string };
  /** Names a scene of its own, apart from the user's points and the address. */
  apart?: string;
  /** Names a new try at a task, which starts from its scene again. */
  attempt?: string;
  /** The conditions of a lesson's task, which every answer checks. */
  goal?: string[];
  /** Start playing at once. */
  play?: boolean;
  /** A finished answer, for a replay with no server. */
  recording?: Picture;
  /** The results of the recording's study, as far as they had come. */
  study?: Progress;
}

interface Mark {
  kind: string;
  id?: string;
  /** Where the mark's numbers start from as its frame comes in. */
  enter?: Record<string, any>;
  /** The part of the change between frames in which it moves. */
  during?: Pair;
  [property: string]: any;
}

interface Column {
  title: string;
  values: Packed | string[];
  /** Words for the values 0, 1, 2 and so on. */
  names?: string[];
}

interface Frame {
  t?: number;
  says: string;
  formula: string;
  facts: string;
  marks: Mark[];
  columns: Column[];
  cursors: Record<string, number>;
  /** Values for controls to show in place of the scene's. */
  shows: Scene;
  captions: Record<string, string>;
  /** For each chart's id and trace number, the properties that this frame changes. */
  traces: Record<string, Record<string, object>>;
  /** Blocks that are about this step alone. */
  panel: Block[][];
}

interface Block {
  kind: "chart" | "table" | "text" | "points";
  id: string;
  html: string;
  label: string;
  figure: { data: any[]; layout: any };
  cursor: { x?: string; y?: string };
  columns: Column[];
  steps: number[];
}

interface Picture {
  frames: Frame[];
  at: number;
  whole: boolean;
  steps?: number;
  marks: Mark[];
  legend: string;
  panel: Block[][];
  notes: Record<string, string>;
  reciprocals: Record<string, { label: string; product: number }>;
  pick?: {
    field: string;
    label: string;
    keep?: number;
    current: number[];
    urgent: boolean;
    stepwise: boolean;
  };
  probe?: string;
  study?: string;
  link?: string;
  points?: Packed;
  task?: { html: string; solved: boolean };
  locked: boolean;
  pace?: number;
  tab: string;
  /** The fields that go with `points`, to keep when they are edited. */
  kept: Scene;
  /** The points before Squeeze and Shift, and how far those carry each class. */
  moved?: { from: Packed; positive: Pair; negative: Pair };
  /** Values for fields whose default depends on the scene. */
  defaults: Scene;
  axes: [string, string];
  classes: [string, string];
}

interface Progress {
  panel: Block[][];
  done: number;
  total: number;
}

interface Window {
  Plotly: any;
}
