// The shapes of a picture, as marginlab/picture/ makes them.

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
