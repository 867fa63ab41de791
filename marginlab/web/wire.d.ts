// Generated from marginlab/picture/ by `python -m tests.app.wire_types`. Edit the Python instead.

/** A trace or a layout, in Plotly's own schema. */
type PlotlyObject = Record<string, any>;

interface Picture {
  frames: Frame[];
  marks: Mark[];
  legend: string;
  panel: Block[][];
  notes: Record<string, string>;
  options: Record<string, Options>;
  pick?: PointPick;
  probe?: string;
  pace?: number;
  ready: boolean;
  at: number;
  whole: boolean;
  provisional: boolean;
  steps?: number;
  link?: string;
  tab: string;
  study?: string;
  locked: boolean;
  axes: [string, string];
  classes: string[];
  listed: string[];
  points?: Packed;
  kept: Kept;
  moved?: Moved;
  among?: Among;
  defaults: Record<string, number>;
}

interface Progress {
  panel: Block[][];
  done: number;
  total: number;
  outlook: string;
}

interface Headway {
  task: string;
  share: number;
}

interface Frame {
  t?: number;
  says: string;
  formula: string;
  facts: string;
  marks: Mark[];
  columns: TableColumn[];
  cursors: Record<string, number>;
  shows: Record<string, number>;
  captions: Record<string, string>;
  traces: Record<string, Record<number, PlotlyObject>>;
  panel: Block[][];
}

type Mark =
  | LineMark
  | HalvesMark
  | BandMark
  | FieldMark
  | RegionsMark
  | WedgesMark
  | ArrowMark
  | SegmentsMark
  | PolygonMark
  | CircleMark
  | SpotMark
  | HandlesMark
  | DotsMark
  | RingsMark
  | CrossesMark
  | GlowMark
  | FadedMark
  | NoteMark;

type Block = TextBlock | ButtonBlock | TableBlock | PointsBlock | AnswersBlock | ChartBlock;

interface Options {
  values: string[];
  titles: string[];
  chosen: string;
}

interface PointPick {
  field: string;
  label: string;
  current: number[];
  keep?: number;
  urgent: boolean;
  stepwise: boolean;
}

interface Kept {
  features?: string[];
  classes?: string[];
  gap?: [number, number];
}

interface Moved {
  from: Packed;
  positive: [number, number];
  negative: [number, number];
}

interface Among {
  all: Packed;
  places: Packed;
  labels: [number, number];
  names: [string, string];
}

interface TableColumn {
  title: string;
  values: Packed | string[];
  names?: string[];
}

interface LineMark {
  kind: "line";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  w: [number, number];
  b: number;
  color: string;
  width: number;
  dash: boolean;
  label?: string;
  along: number;
}

interface HalvesMark {
  kind: "halves";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  w: [number, number];
  b: number;
}

interface BandMark {
  kind: "band";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  w: [number, number];
  b: number;
  color: string;
}

interface FieldMark {
  kind: "field";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  values: Packed;
  columns: number;
  box: number[];
  contours: Contour[];
  shaded: boolean;
}

interface RegionsMark {
  kind: "regions";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  owners: Packed;
  depths: Packed;
  columns: number;
  box: number[];
  fills: Fill[];
  width: number;
}

interface WedgesMark {
  kind: "wedges";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  values: Packed;
  colors: string[];
}

interface ArrowMark {
  kind: "arrow";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  start: [number, number];
  end: [number, number];
  color: string;
  label?: string;
  width: number;
  along: number;
  side: number;
  both: boolean;
}

interface SegmentsMark {
  kind: "segments";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  xy: Packed;
  color: string;
  width: number;
}

interface PolygonMark {
  kind: "polygon";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  xy: Packed;
  color: string;
  fill: number;
  width: number;
}

interface CircleMark {
  kind: "circle";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  at: [number, number];
  radius: number;
  color: string;
  width: number;
  dash: boolean;
}

interface SpotMark {
  kind: "spot";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  at: [number, number];
  color: string;
  label: string;
}

interface HandlesMark {
  kind: "handles";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  field: string;
  xy: Packed;
  color: string;
  label?: string;
  rest: number[];
}

interface DotsMark {
  kind: "dots";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  xy: Packed;
  color: string;
  square: boolean;
}

interface RingsMark {
  kind: "rings";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  indices: Packed | number[];
  color: string;
  size: number;
  sizes?: Packed;
  labels?: string[];
}

interface CrossesMark {
  kind: "crosses";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  indices: Packed;
}

interface GlowMark {
  kind: "glow";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  indices: Packed | number[];
  color: string;
}

interface FadedMark {
  kind: "faded";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  indices: Packed;
}

interface NoteMark {
  kind: "note";
  id?: string;
  alpha?: number;
  enter?: Entrance;
  during?: [number, number];
  text: string;
}

interface TextBlock {
  kind: "text";
  id: string;
  html: string;
}

interface ButtonBlock {
  kind: "button";
  id: string;
  label: string;
  set: Record<string, number>;
}

interface TableBlock {
  kind: "table";
  id: string;
  columns: TableColumn[];
  steps: number[];
}

interface PointsBlock {
  kind: "points";
  id: string;
}

interface AnswersBlock {
  kind: "answers";
  id: string;
}

interface ChartBlock {
  kind: "chart";
  id: string;
  html: string;
  figure: Figure;
  cursor: Cursor;
}

interface Entrance {
  alpha?: number;
  end?: [number, number];
}

interface Contour {
  level: number;
  color: string;
  width: number;
  dash: boolean;
  label?: string;
}

interface Fill {
  color: string;
  hatch: number;
  label?: string;
}

interface Figure {
  data: PlotlyObject[];
  layout: PlotlyObject;
}

interface Cursor {
  x?: string;
  y?: string;
}
