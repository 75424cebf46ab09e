// What the package takes and gives. Results have the keys of `pz solve --json`.

/** A number wherever that is exact, and a bigint beyond. */
export type Integer = number | bigint;

export type Value = boolean | number | bigint | string | Value[] | { [key: string]: Value };

/** A picture is a string, or a list of rows. Any other string but a text is a pz expression. */
export type Param =
  boolean | number | bigint | string | null | readonly Param[] | ReadonlySet<Param>;

export type Params = Readonly<Record<string, Param>>;

export type Point = number[];

export interface Progress {
  phase?: string;
  detail?: string;
  /** Positions or nodes so far. */
  work: number;
  /** Of the phase that is done; 0 if that cannot be estimated. */
  share: number;
}

/** The options of the pz command, with `upTo` for `--up-to`. */
export interface CommandOptions {
  count?: boolean;
  unique?: boolean;
  explore?: boolean;
  hardest?: boolean;
  list?: boolean;
  forced?: boolean;
  random?: number;
  upTo?: string;
  only?: string | number;
  format?: string;
  genre?: string;
  confirm?: boolean;
  engine?: string;
  skip?: string;
  backend?: "auto" | "interp" | "jit";
  seed?: Integer;
  vary?: string;
  n?: number;
  size?: string;
  symbols?: string;
  symmetry?: string;
  grade?: string | number;
  length?: string | number;
}

export interface Options extends CommandOptions {
  /** The text or the bytes of a DATA file. */
  data?: string | Uint8Array;
  /** In seconds, for each instance. */
  time?: number;
  /** In bytes. It is 1 GB at first, and WebAssembly has no more than 2 GB. */
  memory?: number;
  /** Asks for the result's `svg`. */
  svg?: boolean;
  onProgress?: (progress: Progress) => void;
  /** Hears of each answer that beats the last. */
  onBetter?: (answer: Result) => void;
  /** Hears of each answer of a list, or each new instance. It may return false to have no more. */
  onListed?: (answer: Result) => boolean | undefined;
}

export interface Values {
  find?: Record<string, Value>;
  pieces?: { name: string; key?: Value; cells: Point[] }[];
  routes?: { name: string; key?: Value; stops: Point[]; track: Point[] }[];
  moves?: { rule: string; arguments: Record<string, Value>; text: string }[];
}

export interface Result {
  ask?: string;
  instance?: number;
  params?: Record<string, Value>;
  status?: "solved" | "unsolvable" | "unknown" | "open" | "broken" | "lost";
  reason?: string;
  optimum?: Integer | Integer[];
  best?: Integer | Integer[];
  bound?: Integer | Integer[];
  /** Infinity if there is no end to them. */
  answers?: Integer;
  positions?: Integer;
  depth?: number;
  layers?: Integer[];
  table?: Record<string, Integer>;
  answer?: string;
  values?: Values;
  other?: string;
  shown?: Value;
  valid?: boolean;
  value?: Value;
  step?: number;
  line?: number;
  hint?: string;
  /** A hint in words. */
  text?: string;
  cells?: unknown;
  grade?: number;
  /** A generated instance, as DATA. */
  data?: string;
  confirmed?: boolean;
  evidence?: "answer" | "two methods" | "one method";
  methods?: { engines: string[]; options: string }[];
  shared?: string[];
  doubt?: string;
  engine?: string;
  backend?: string;
  seconds?: number;
  /** As the pz command prints it. */
  printed: string;
  svg?: string;
  /** The answers of a list, unless `onListed` took them. */
  listed?: Result[];
  [key: string]: unknown;
}

export interface Choice {
  label: string;
  /** The line to add to the partial answer. */
  text: string;
  cells?: string[];
}

export interface Entry {
  name: string;
  kind: "value" | "member" | "piece" | "edge" | "visit" | "border";
  cells?: string[];
  fixed?: boolean;
  value?: string;
  choices?: Choice[];
  prefix?: string;
}

export interface Move {
  text: string;
  from?: string[];
  to?: string[];
  direction?: Point;
}

export interface Cell {
  name: string;
  at?: Point;
  /** In the coordinates of the picture. */
  centre: [number, number];
}

/** A game in progress. */
export interface Game extends Result {
  entries?: Entry[];
  moves?: Move[];
  cells?: Cell[];
  /** The width of a cell in the picture. */
  unit?: number;
  culprits?: string[];
}

export interface Question {
  name: string;
  title: string;
  want: "one" | "list" | "count" | "unique" | "explore" | "hardest";
  params: { name: string; type: string; value: string; swept?: boolean; varied?: boolean }[];
  swept?: boolean;
  /** How many DATA holds. */
  instances: number;
}

export interface Diagnostic {
  message: string;
  /** As the pz command prints it, with its notes. */
  text: string;
  file?: string;
  line?: number;
  column?: number;
}

/** A mistake in the rules, the params, the options or DATA. It has the place of the first. */
export class PuzzleError extends Error {
  override readonly name = "PuzzleError";
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly column: number | undefined;

  constructor(readonly diagnostics: Diagnostic[]) {
    super(diagnostics.map((diagnostic) => diagnostic.text.trimEnd()).join("\n"));
    this.file = diagnostics[0]?.file;
    this.line = diagnostics[0]?.line;
    this.column = diagnostics[0]?.column;
  }
}
