// What the stage's modules share. wire.d.ts has the shapes of a picture.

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
  carries: string[];
  /** The runs that a change of it changes. */
  runs: string[];
  names_points: boolean;
  low: number;
  high: number;
  whole: boolean;
  slider: Pair | null;
  log: boolean;
  options: Record<string, string>;
  example: string;
  /** Another way to give the same setting. */
  twin?: string | null;
  /** The notation's value is this many times the scene's. */
  unit: number;
  /** The notation gives this typed number the other sign than the default does. */
  negated: boolean;
  lines: number;
  /** Each of its numbers is above 0. */
  positive: boolean;
  fewest: number;
  most: number;
}

/** A field's control, or else a button that sets fields. */
interface Control {
  field?: string;
  label: string;
  set: Scene;
  when: Record<string, any[]>;
}

/** A page, as marginlab/views/config.py describes it. */
interface Config {
  page: string;
  title: string;
  fields: Record<string, Field>;
  controls: Control[];
  advanced: Control[];
  reminders: Control[];
  /** The controls of a generated set. */
  recipe: Control[];
  /** The controls of the Check tab. */
  answers: Control[];
  tabs: Record<string, string>;
  /** For each page, its tabs in order, each with the name of the run that it shows. */
  runs: Record<string, Record<string, string>>;
  fixed: Scene;
  /** The corners of each class's shape. A circle has none. */
  shapes: Pair[][];
  /** The page takes any number of classes, and not only +1 and −1. */
  all_classes: boolean;
  glossary: Record<string, string>;
  symbols: Record<string, string>;
  /** What each other notation has in place of these. Its `fields` are only those that differ. */
  notations: Record<string, Partial<Config> | undefined>;
  /** Paragraphs by their headings, both HTML. */
  explanation: Record<string, string>;
  scene: Scene;
  /** A lesson's task, which every answer checks. */
  task?: object;
  /** A lesson's question is open, so nothing may show the run. */
  withheld?: boolean;
  keeps_column?: boolean;
  /** Play the run once, unless motion is reduced, and leave the scene at its end. */
  introduces?: boolean;
  /** The plane asks for a click until it gets one. */
  invites?: boolean;
  /** These tabs are folded into a menu. */
  deeper_tabs: string[];
  formula_lines: number;
  has_facts: boolean;
  /** Start playing at once. */
  play?: boolean;
  /** A finished answer, for a replay with no server. */
  recording?: Picture;
  /** The results of the recording's study, as far as they had come. */
  study?: Progress;
}

/** What a link opens. */
interface Opening {
  config: Config;
  is_example: boolean;
  /** A newcomer's first page, with no link. */
  is_start?: boolean;
  notice?: string;
}

type Explanation = { lead: string; text: string };

interface LessonList {
  list: { title: string; states: ("right" | "wrong" | "shown" | "open")[]; count: string }[];
  place: { lesson: string };
  /** The key of every task. */
  tasks: string[];
  most_bytes: number;
  problem: string;
}

/** A turn of a lesson, from marginlab/lessons/flow.py. */
interface Turn {
  place: { lesson: string };
  query: string;
  lessons: Record<string, string>;
  count: string;
  is_first: boolean;
  is_last: boolean;
  most_bytes: number;
  problem: string;
  /** Names the step, and changes with any edit of it. */
  key: string;
  prompt: string;
  formulas: Record<string, import("./mathematics.js").MathTree>;
  asks_number: boolean;
  /** Why what was typed is no number. */
  refusal: string;
  buttons: { label: string; action: object; is_choice: boolean }[];
  answer?: number | string;
  explanation?: Explanation;
  /** The student's work on this step is to be dropped. */
  restart: boolean;
  stage: Config;
}

interface Picture {
  /** Its panel is that of a scene before. */
  faded?: boolean;
  task?: { html: string; solved: boolean; explanation?: Explanation };
}

interface Sending {
  signal?: AbortSignal;
  /** Nobody waits for it yet, so a busy host may refuse it. */
  spare?: boolean;
  /** Hears how far slow work has got, if the host can tell. */
  onHeadway?: (headway: Headway) => void;
}
/** A request that the user waits for, from when it is sent until it `end`s. */
type Wait = { onHeadway: (headway: Headway) => void; end: () => void };
/**
 * Carries a request to the service, and hands over each part of the answer. It rejects with
 * TryLater, or with an Error whose message is fit to show.
 */
type Transport = (
  job: string,
  request: object,
  receive: (part: any) => void,
  how?: Sending,
) => Promise<void>;

/** All that the lab knows of its surroundings. */
interface Host {
  transport: Transport;
  loadPlotly: () => Promise<unknown>;
  /** The lab is a part of someone else's page. */
  embedded: boolean;
  /** Whether there is only room for a phone's layout, if the window's width doesn't tell. */
  isNarrow?: () => boolean;
  /** Where shortcuts are heard, if not only within the lab. */
  keys?: Document;
  /** Where others on the network reach this machine, if they can. */
  room?: string;
  /** Outlives a page switch. */
  visit?: { notation?: string };
  linkTo?: (query: string) => string;
  showQuery?: (query: string) => void;
  goTo?: (page: string) => void;
}

interface StageListeners {
  /** The picture of the present scene has come. */
  onPicture?: (picture: Picture) => void;
  onStep?: () => void;
  /** The plane has had a click. */
  onClick?: () => void;
  /** Stands under the task's goal. */
  beside?: HTMLElement;
  onNotation?: () => void;
  /** In place of a slide clicker's usual step through the run. */
  turnPage?: (direction: 1 | -1) => void;
}

type Store = import("./state/store.js").Store;
type Player = import("./state/player.js").Player;
type Palette = import("./plane/palette.js").Palette;
/** The step of each run, and the tab of each page. */
type Places = {
  steps: Record<string, number | undefined>;
  tabs: Record<string, string | undefined>;
};
type Part = { element: HTMLElement; update: () => void };

/** What a stage has to give. Each part names the few that it `Uses`, and gets only those. */
interface Supplies {
  /** The lab's element, the stage's within it, and the plane's within that. */
  root: HTMLElement;
  element: HTMLElement;
  surface: HTMLElement;
  host: Host;
  config: Config;
  listeners: StageListeners;
  palette: Palette;
  plane: import("./plane/plane.js").Plane;
  store: Store;
  viewpoint: import("./state/viewpoint.js").Viewpoint;
  player: Player;
  client: import("./state/client.js").Client;
  editor: import("./input/editor.js").Editor;
  notices: import("./parts/notices.js").Notices;
  working: import("./parts/working.js").Working;
  /** Shows markup that Python composed. */
  write: (element: Element, html: string) => void;
  /** With a `signal`, it is for the caller to show that it waits. */
  ask: (job: string, request: object, signal?: AbortSignal) => Promise<any>;
  /** What is drawn was computed from these very points and settings. */
  isFresh: () => boolean;
  /** Nothing has been changed for a moment. */
  isResting: () => boolean;
  /** The request for the present picture. */
  request: () => object;
  drawing: () => import("./plane/plane.js").Drawing;
  hover: (pixel: Pair | undefined) => void;
  repaint: () => void;
}
type Uses<Names extends keyof Supplies> = Pick<Supplies, Names>;

interface Window {
  Plotly: any;
}
