// What passes in and out of the core. All of it but `Needs` is plain JSON.

export type Value = string | number | boolean | string[] | undefined;
export type Values = Record<string, Value>;
/** A compiled template: a JSON scalar, or an operation's name and its operands. */
// biome-ignore lint/suspicious/noExplicitAny: its shape depends on the operation
export type Tree = any;
/** One of the product's phrases, in the page's language. */
export type Say = (key: string, values?: Record<string, unknown>) => string;

export interface Field {
  name: string;
  type: string;
  default?: Value;
  options?: string[];
  required?: boolean;
  multiple?: boolean;
  private?: boolean;
  /** Hidden or read-only: nobody sets it, and its limits are not checked. */
  fixed?: boolean;
  min?: string;
  max?: string;
  step?: string;
  minlength?: number;
  maxlength?: number;
  pattern?: string;
  showIf?: Tree;
  /** `showIf` as the author wrote it. */
  when?: string;
  optionsIf?: [option: string, condition: Tree][];
  optionsFrom?: Tree;
  defaultFrom?: Tree;
}

/** Says who set which values, for applying the conditions. */
export interface Turn {
  /** In a call, the fields that it set. */
  passed?: string[];
  /** Fields that the person set, which keep their values where they can. */
  kept?: string[];
  os?: string;
  /** `settle` writes each field's state into this. */
  states?: Record<string, import("./conditions.js").FieldState>;
}

export interface Column {
  name: string;
  label: string;
  at: number;
  /** Where each row has its place in this column's order, unless that is the order of text. */
  rank?: number;
  link?: { name: string; at: number; page?: number };
}

// biome-ignore lint/suspicious/noExplicitAny: a cell is text, a number, a truth value or null
export type Row = any[];

export interface Spec {
  version: number;
  behavior: string;
  /** The scripts in `entries/` that it needs. */
  uses: string[];
  /** Whether a page loads widget.js in place of the scripts that it holds. */
  bundled?: boolean;
  fields: Field[];
  live?: boolean;
  /** Whether a call's arguments must be known exactly, which Chromium's own filling does not allow. */
  exact?: boolean;
  /** Whether any field has a condition. */
  conditional?: boolean;
  share?: boolean;
  notes?: { if?: Tree; level: string; text: Tree }[];
  marks?: import("./templates/marked.js").Mark[];
  checks?: { if: Tree; field: string; message: Tree }[];
  /** Pairs of a name and its encoded value, unless they are in a file. */
  data?: Row[];
  output: {
    template: Tree;
    parts?: { template: Tree; title?: Tree; file?: Tree; language?: string; if?: Tree }[];
  };
  link: { template: Tree };
  lookup: {
    shown: Column[];
    filters: { field: string; match: string; at: number[]; by: string }[];
    limit: number;
    /** Whether `offset` is the lookup's own parameter. */
    paged?: boolean;
    /** Every column of a table that stands in the page. */
    headers?: Pick<Column, "at" | "rank">[];
    rows?: Row[];
  };
  fetch: {
    method: string;
    encoding: string;
    timeout: number;
    success?: Tree;
    answersInHtml?: boolean;
    /** Whether the browser's own submission would be the same request. */
    isNative?: boolean;
    /** What follows the action's fixed beginning. */
    url?: Tree;
    headers?: { name: string; value: Tree; fields: string[]; isOptional: boolean }[];
    /** The fields that the URL and the headers use, which are not sent again. */
    used?: string[];
    /** Query parameters that the author left empty on purpose, such as `flag=`. */
    emptyPairs?: string[];
    body?: Tree;
    successIf?: Tree;
    answer?: Tree;
  };
  handler: { version?: string };
}

export interface Problem {
  field: string;
  message: string;
  /** Which limit is broken, or `check`. */
  code?: string;
}

export interface Result {
  /** What the agent gets. */
  text: string;
  /** What the status line says. */
  summary?: string;
  /** What the behavior's view draws. */
  // biome-ignore lint/suspicious/noExplicitAny: each behavior has its own
  view?: any;
  notes?: { level: string; nodes: import("../views/tree.js").Node[] }[];
}

export interface Answer extends Result {
  status: "ok" | "invalid" | "error";
  problems?: Problem[];
}

export interface Outgoing {
  url: string;
  headers: Record<string, string>;
  /** JSON, or pairs for the spec's encoding. */
  body?: string | [string, string][];
  /** Whether it holds a private value, and so must not follow a redirect. */
  isGuarded?: boolean;
}

export interface Reply {
  /** Zero for a redirect that was not followed. */
  status: number;
  isHtml: boolean;
  /** Null if it was too large to read. */
  text: string | null;
}

/** What the core is handed: the scripts that the spec uses, and whatever it needs of the world. */
export interface Needs {
  /** What a field's control holds once it has been given `text`. */
  clean(field: Field, text: string): string;
  say: Say;
  /** As `new URL(…).href`, but undefined for what is no URL. */
  resolve(url: string, base?: string): string | undefined;
  matches(pattern: string, text: string): boolean;
  evaluate(tree: Tree, values: Values, needs: Pick<Needs, "say" | "data" | "missed">): unknown;
  /** Loads `data`. It must have finished before anything is evaluated. */
  prepare?(spec: Spec, needs: Needs): Promise<void>;
  /** By name. A mapping is a Map, a list an Array, and `String` gives a number as it was typed. */
  data?: Map<string, unknown>;
  dataFile(): Row[] | Promise<Row[]>;
  /** Is told the tag of each printed expression that finds nothing in data or `config.extra`. */
  missed?(source: string): void;
  perform(spec: Spec, values: Values, needs: Needs): Result | Promise<Result>;
  /** Takes the place of `judge`, which checks limits, in a form that has conditions. */
  settle?(
    spec: Spec,
    values: Values,
    needs: Needs,
    judge: typeof import("./limits.js").brokenLimits,
  ): Problem[];
  turn?: Turn;
  annotate?(result: Result, spec: Spec, values: Values, needs: Needs): Result;
  validate?(values: Values): Problem[] | Promise<Problem[]>;
  /** The URL of a link's fixed beginning (`target`), or of the form's own page (`page`). */
  urlOf(role: string): string;
  rows(): Row[] | Promise<Row[]>;
  /** The form's values as the browser would submit them. */
  entries(): [string, string][];
  send(request: Outgoing, signal?: unknown): Promise<Reply>;
  /** For a handler, and to cancel a request. */
  context?: { signal: unknown; agentInvoked: boolean };
}

/** What the site tools are handed. */
export interface Site {
  /** The site's URL, with its last slash. */
  root: string;
  /** The language of the reader's page, or empty. */
  language: string;
  /** The text of the file at a path from the root, or undefined if there is none. */
  read(path: string): Promise<string | undefined>;
  resolve: Needs["resolve"];
  /** For caches. It lasts until the site is deployed anew. */
  // biome-ignore lint/suspicious/noExplicitAny: each tool keeps its own
  memory: Map<string, any>;
}
