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
  names_points: boolean;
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

interface Picture {
  task?: { html: string; solved: boolean };
}

interface Window {
  Plotly: any;
}
