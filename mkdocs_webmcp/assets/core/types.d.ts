// What passes in and out of the core. A spec and an answer are plain JSON.

import type { TypedNumber } from "./base/numbers.js";
import type { Schema as JsonSchema } from "./json-schema/validate.js";
import type { verdictOn } from "./json-schema/verdict.js";

/** An object is a plain one, without the members that are empty. NaN stands for what cannot be read. */
export type Value =
  string | number | TypedNumber | boolean | Value[] | { [name: string]: Value } | null | undefined;
export type Values = Record<string, Value>;
/** A compiled template: a JSON scalar, or an operation's name and its operands. */
// biome-ignore lint/suspicious/noExplicitAny: its shape depends on the operation
export type Tree = any;
/** One of the product's phrases, in the page's language. */
export type Say = (key: string, values?: Record<string, unknown>) => string;

/**
 * What a field's value is. A `moment` is a date or a time, as text, `choices` are several options, and a `truth`
 * is a `boolean` that may also be not set.
 */
export type Kind =
  | "text"
  | "number"
  | "moment"
  | "boolean"
  | "truth"
  | "choice"
  | "choices"
  | "list"
  | "object"
  | "json"
  | "file";

/**
 * What has been entered in a field: the texts of its controls, or null if the browser cannot read them. A list has
 * an entry for each row, and an object one for each member that somebody has set. A value that the controls cannot
 * hold, such as null, is there as JSON: as a second text, or as the whole entry of a list or an object.
 */
// biome-ignore lint/suspicious/noExplicitAny: its shape depends on the field
export type Entry = any;

export interface Check {
  if: Tree;
  field: string;
  message: Tree;
}

/** How a request carries a field, in OpenAPI's words. */
export interface Send {
  in?: "path" | "query" | "header" | "body";
  as?: string;
  style?: string;
  explode?: boolean;
  allowReserved?: boolean;
  contentType?: string;
  ifEmpty?: "omit" | "null";
}

/** What the core needs to know of the schema that judges a field. */
export interface Judged {
  /** The JSON types that can be sent. Without them, any can. */
  types?: string[];
  /** Whether "" is a value. */
  empty?: boolean;
  /** The keys, such as `max`, that the author wrote. They are checked as a block's are, in place of the schema's. */
  own?: string[];
  /** Whether no button offers null, though it is admitted. TOML cannot write it. */
  hidesNull?: boolean;
}

/** One place in a file where a value goes. */
export interface Slot {
  /** An index in `Settings.nodes`. */
  node: number;
  /** Of a member. */
  key?: string;
  required?: true;
  nullable?: true;
  deprecated?: true;
  secret?: true;
  title?: string;
  /** The start of the description, as plain text. */
  hint?: string;
  /** JSON, as each of the examples is. */
  default?: string;
  examples?: string[];
}

/** One of the forms that a value may take. */
export interface Shape extends Slot {
  /** JSON types, with "number" for integers too. */
  types: string[];
  /** The members that are one constant, as JSON. */
  tags?: Record<string, string>;
}

/** What an editor draws for a schema. It never judges. `more` is the value of any further key. */
export type Outline =
  | { is: "single"; field: Field }
  | { is: "choice"; options: { json: string; title?: string; hint?: string }[] }
  | { is: "list"; item: Slot; max?: number }
  | { is: "object"; members: Slot[]; more?: Slot }
  | { is: "shapes"; shapes: Shape[] }
  | { is: "json" };

/** The file that a form from a JSON Schema writes. */
export interface Settings {
  /** The fields that make the file, in order, without the one for further keys. */
  keys: string[];
  /** Whether the file is no object, and so is the one field `value`. */
  isValue?: true;
  format: "json" | "yaml" | "toml";
  root: Slot;
  /** One for each distinct schema. The first is plain JSON. */
  nodes: Outline[];
}

export type { JsonSchema };

export interface Field {
  name: string;
  /** Its control: `select`, `textarea`, or the type of an `<input>`. Only HTML's own rules go by it. */
  type: string;
  kind: Kind;
  default?: Value;
  options?: string[];
  required?: boolean;
  multiple?: boolean;
  private?: boolean;
  secret?: boolean;
  /** On JSON from a schema: the keys that are secret, besides those with a secret's name. */
  secretKeys?: string[];
  /** Whether the person chooses the server in it. It is private, but no secret. */
  server?: boolean;
  send?: Send;
  /** Only if it comes from a schema. Not set, null and "" are then three values, and it may hold any JSON. */
  judged?: Judged;
  /** In an OpenAPI form: what it is to the API, for people to read. A member has no place. */
  facts?: { name?: string; type: string; place?: string };
  /** Whether it is the `json` field that holds an object's further properties. It is no parameter. */
  rest?: boolean;
  /** On a `json` field of a file: the index in `Settings.nodes` of what a page draws for it. */
  editor?: number;
  /** Hidden or read-only: nobody sets it, and its limits are not checked. */
  fixed?: boolean;
  min?: string;
  max?: string;
  step?: string;
  minlength?: number;
  maxlength?: number;
  pattern?: string;
  /** The longest text that `pattern` can check quickly, unless it is quick at any length. */
  longest?: number;
  showIf?: Tree;
  /** `showIf` in words, unless it is constant. Earlier releases have the author's expression here. */
  when?: string;
  /** Derived limits that are too long for a description. Only the page's Markdown copy reads this. */
  limitsInWords?: string[];
  optionsIf?: [option: string, condition: Tree][];
  optionsFrom?: Tree;
  defaultFrom?: Tree;
  minFrom?: Tree;
  maxFrom?: Tree;
  /** When the person changes one of these fields, this one returns to its default. */
  resetOn?: string[];
  /** The values that other fields get when a person chooses the option. */
  sets?: [option: string, values: Values][];
  /** An object's members. */
  fields?: Field[];
  /** Each row of a list. */
  of?: Field;
  /** Across an object's members, or on each row of a list. */
  checks?: Check[];
}

export interface FieldState {
  applies: boolean;
  /** What `options_from` gives. */
  offered?: [value: string, label: string, description: string][];
  /** The options that can be chosen. */
  available?: string[];
  /** Options that a person may choose even if they are unavailable, since what they set makes them available. */
  reachable?: string[];
  /** What `min_from` and `max_from` give, where that is tighter than the field's own limit. */
  min?: string;
  max?: string;
  /** Whether its value has been replaced: it was no longer possible, or `isReset`. */
  moved?: boolean;
  /** Whether the person has just changed a field in its `reset_on`. */
  isReset?: boolean;
  /** Whether `default_from` has replaced it, and so decides it again. */
  follows?: boolean;
  /** What to show in place of what was entered, if the conditions have set the value. */
  entry?: Entry;
}

/** What the conditions make of a form's values. */
export interface Settled {
  values: Values;
  /** By each field's path. Empty in a form without conditions. */
  states: Record<string, FieldState>;
  /** Once the values have been examined: what their schema adds to the answer, such as a pattern that it skipped. */
  remarks?: string[];
}

/** Says who set which values, for applying the conditions. The core only reads it. */
export interface Turn {
  /** In a call, the fields that it set. */
  passed?: string[];
  /** Fields that the person set, which keep their values where they can. */
  kept?: string[];
  /** The fields that the call or the person has set, for a request that sends only those. Defaults to `passed`. */
  set?: string[];
  /** The fields that a call has passed, also once the person has confirmed it. */
  called?: string[];
  /** Only where there is a person: the values that the agent itself has passed. Any other secret is the person's. */
  fromAgent?: Values;
  /** The values before the conditions. An object in them has only the members that somebody has set. */
  entered?: Values;
  /** For a `curl` command: the paths that hold a placeholder, which count as set. */
  needed?: string[];
  visitor?: { os?: string; timezone: string };
  /** The values once the conditions have been applied, before any is masked or left out. */
  settled?: Settled;
  /** The field that the person last changed, and those that their choice has set. */
  editedFields?: string[];
  /** The states before the person's last change. */
  earlierStates?: Record<string, FieldState>;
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

/** An element that the build has put around some of a template's text. */
export type Mark = [tag: string, attributes: Record<string, string>];

/** Of the keys that name a behavior, a spec has only its own. */
export interface Spec {
  version: number;
  behavior: string;
  effect?: string;
  fields: Field[];
  live?: boolean;
  /** Whether a call's arguments must be known exactly, which Chromium's own filling does not allow. */
  exact?: boolean;
  /** Whether any field has a condition or members, so that its values must be settled. */
  conditional?: boolean;
  share?: boolean;
  notes?: { if?: Tree; level: string; text: Tree }[];
  marks?: Mark[];
  checks?: Check[];
  /** `fields` judge a field's value as it is sent, and `body` judges all the fields in the body, or the whole file. */
  schemas?: {
    definitions: Record<string, JsonSchema>;
    fields: Record<string, JsonSchema>;
    body?: JsonSchema;
    /** By pattern, as a field's `longest`. */
    longest?: Record<string, number>;
  };
  settings?: Settings;
  /** Pairs of a name and its encoded value, unless they are in a file. */
  data?: Row[];
  hasDataFile?: boolean;
  plain?: { method?: string };
  output: {
    template: Tree;
    parts?: { template: Tree; title?: Tree; file?: Tree; language?: string; if?: Tree }[];
  };
  link: { template: Tree; target?: string };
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
    /** In seconds: how long a stream is read, if that is less than `timeout`. */
    streamTimeout?: number;
    /** The name of the field that the URL begins with. */
    server?: string;
    /** Tells its OpenAPI file from any other. Forms share a server and credentials only within one. */
    api?: string;
    /** The names of the fields for basic authentication. */
    basic?: [user: string, password: string];
    /** The name of the field that is the whole body. */
    whole?: string;
    /** Whether the body is written as OpenAPI says, and not as an HTML form's is. */
    isDescribed?: boolean;
    curl?: boolean;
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
  /** Only in a build: the form whose first command is wanted. */
  curl: Spec;
}

export interface Problem {
  field: string;
  message: string;
  /** The place as an agent would name it, where that is within JSON and so has no field of its own. */
  path?: string;
  /** The same place, from the start of the JSON. */
  within?: string;
  /** The same as keys and indexes. For a missing or an unknown key, they end with that key. */
  steps?: (string | number)[];
  /** Follows the message in the text that an agent gets, and is not shown at the field. */
  advice?: string;
  /** Which limit is broken, or `check`. */
  code?: string;
}

export interface Part {
  title: string;
  file: string;
  language: string;
  nodes: Node[];
}

/** A part of a plain tree, which the page and the build both draw. */
export type Node =
  string | false | undefined | [tag: string, attributes: Record<string, unknown>, ...children: Node[]];

/** What `views/answer.js` draws for a person. */
export type View =
  | { kind: "text"; text: string; isCode?: boolean }
  | { kind: "output"; text: string }
  | { kind: "parts"; parts: Part[] }
  | { kind: "command"; text: string }
  | { kind: "link"; href: string }
  | { kind: "table"; all: Row[]; rows: Row[] }
  | {
      kind: "reply";
      text: string;
      status?: number;
      headers?: Reply["headers"];
      isJson?: boolean;
      download?: ReplyFile;
    }
  | ({ kind: "file"; status: number; headers?: Reply["headers"] } & ReplyFile);

export interface Result {
  /** What the agent gets. */
  text: string;
  /** What the status line says. */
  summary?: string;
  view?: View;
  notes?: { level: string; nodes: Node[] }[];
  /** A URL for the page to open. */
  opens?: string;
}

export interface Answer extends Result {
  status: "ok" | "invalid" | "error";
  problems?: Problem[];
  /** Whether the request may have had its effect in spite of the error. */
  isUnknown?: boolean;
  /** Only if the person has typed a secret: the same answer without it, for an agent or a draft. */
  masked?: Answer;
}

export interface Outgoing {
  url: string;
  /** In lower case. */
  method: string;
  encoding: string;
  /** In seconds. */
  timeout: number;
  streamTimeout?: number;
  headers: Record<string, string>;
  /** Text or a file to send as it is, or pairs to send in `encoding`. */
  body?: string | ReplyFile | Pair[];
  /** Whether the parts of a multipart body keep their line ends, and may have types. */
  isDescribed?: boolean;
  /** Whether it holds a private value, and so must not follow a redirect. */
  isGuarded?: boolean;
}

export type Pair = [name: string, value: string | ReplyFile, type?: string];

/** A file that a server has sent, or that the person has chosen. */
export interface ReplyFile {
  name: string;
  type: string;
  size: number;
  /** Only the host can read it. */
  content: unknown;
}

export interface Reply {
  /** Zero for a redirect that was not followed. */
  status: number;
  isHtml: boolean;
  text: string;
  /** The phrase that says why `text` is only the reply's beginning. */
  cut?: "cutBySize" | "cutByTime" | "cutByLoss";
  /** All of a reply that is too long to show. It is only for judging. */
  whole?: string;
  /** The server's own bytes of a reply that is shown as text. */
  download?: ReplyFile;
  /** Whether its type is that of a series of events or lines. */
  isStream?: boolean;
  /** A reply that is not text. */
  file?: ReplyFile;
  /** Those that the page may read, with names in lower case. */
  headers?: [name: string, value: string][];
  /** The URL that answered, if the request was redirected. */
  redirectedTo?: string;
}

/** What the person has typed in secret fields. */
export interface Typed {
  /** All the form's values, with `[private]` in place of each. */
  values: Values;
  /** The fields that hold one. */
  fields: string[];
  texts: string[];
}

/** With `typed`, the result is for an agent, and `values` are the masked ones. */
export type Perform = (spec: Spec, values: Values, host: Host, typed?: Typed) => Result | Promise<Result>;

export interface Behavior {
  /** Answers valid values, and changes nothing. Without it or `act`, the browser submits the form. */
  perform?: Perform;
  /** Does what must happen only once, and gives the function that tells what came of it. */
  act?(spec: Spec, values: Values, host: Host): Promise<Perform>;
  /** Runs after the form's own limits and checks have passed. */
  validate?(spec: Spec, values: Values, host: Host): Promise<Problem[] | undefined>;
  /** Whether to assume an effect where the block states none. */
  mayHaveEffect?(spec: Spec): boolean;
}

export interface HandlerModule {
  default(values: Values, context: Host["context"]): unknown;
  validate?(values: Values): Problem[] | undefined | Promise<Problem[] | undefined>;
}

/** All that the core knows of the world. A page supplies one host, and Python another. */
export interface Host {
  say: Say;
  /** Whether all of `text` matches a field's `pattern`. */
  matches(pattern: string, text: string): boolean;
  /** Loads the validator, for a spec with `schemas`. `search` says whether a pattern matches any part of a text. */
  validator?(): Promise<{ verdictOn: typeof verdictOn; search(pattern: string, text: string): boolean }>;
  /** As `new URL(…).href`, but undefined for what is no URL. */
  resolve(url: string, base?: string): string | undefined;
  /** The URL of the form's `action`, its own `page`, or its `target`: a handler, or a URL's fixed beginning. */
  urlOf(role: string): string;
  /** The rows of a table that is too large for the spec. */
  rows(): Row[] | Promise<Row[]>;
  /** The data that is too large for the spec. */
  dataFile(): Row[] | Promise<Row[]>;
  /** Starts empty, and lasts as long as the form. The core keeps the decoded data in it. */
  data: Map<string, unknown>;
  turn?: Turn;
  /** Makes the variable `settings` from the values that a template gets, which may be masked. */
  settingsOf?(values: Values): Value;
  /** A handler gets this. Its signal cancels a request. */
  context?: { signal: unknown; agentInvoked: boolean };
  /** The form's values as the browser would submit them, if it held these settled values. */
  entries(settled?: Settled): [string, string][];
  /** Rejects with an error named `Offline` or `Blocked` if nothing was sent, or `TimeoutError` if the time ran out. */
  send(request: Outgoing, signal?: unknown, onProgress?: (soFar: Reply) => void): Promise<Reply>;
  /** Shows what has come of a reply that is still being read. */
  showProgress?(view: View): void;
  handler(): Promise<HandlerModule>;
  /** Called with the source of each tag that prints something missing from data or `config.extra`. */
  missed?(source: string): void;
}

/** What the site tools are handed. */
export interface Site {
  /** The site's URL, with its last slash. */
  root: string;
  /** The language of the reader's page, or empty. */
  language: string;
  /** The text of the file at a path from the root, or undefined if there is none. */
  read(path: string): Promise<string | undefined>;
  resolve: Host["resolve"];
  /** The open page's URL. Only a browser has one. */
  page?: string;
  /** Answers are longer over MCP than in a browser. */
  overMcp?: boolean;
  /** For caches. It lasts until the site is deployed anew. */
  // biome-ignore lint/suspicious/noExplicitAny: each tool keeps its own
  memory: Map<string, any>;
}
