// The files that `built/served/endpoint.py` makes for the tool layer. All but the index are named by their contents.

import type { Served } from "../core/served.js";
import type { Host } from "../core/types.js";

/** Gives the response for a percent-encoded path from the site's root. */
export type Read = (path: string) => Response | Promise<Response>;

/** What differs between the places where the tool layer runs: a web runtime, and Python's engine. */
export interface Platform {
  /** The text at a percent-encoded path from the site's root, or undefined if there is none. Throws SiteError. */
  read(path: string): Promise<string | undefined>;
  host: Pick<Host, "matches" | "resolve" | "validator">;
  /** Of JSON, which takes several times its length once it is parsed. */
  mostKeptCharacters: number;
  /** What to do when a site is newer than the server. */
  howToUpgrade: string;
}

export interface Index {
  version: number;
  /** Changes with the site. */
  deploy: string;
  url: string | null;
  /** One for each language, the home page's first. */
  offers: Offer[];
}

export interface Offer {
  language: string;
  name: string;
  instructions: string;
  /** The path of what `tools/list` gives. */
  list: string;
  siteTools: string[];
  /** The path of each form's file, by every name that a call may use. */
  forms: Record<string, string>;
  /** The URL of each tool that needs its page. */
  pages: Record<string, string>;
  /** The path of a list of `Operation`s, if `write_request` is offered. */
  operations?: string;
  /** The path of an `AppsFile`, if any form has a view. */
  apps?: string;
}

export interface AppsFile {
  resources: { name: string; mimeType: string; _meta: object }[];
  /** The path of the view's HTML before and after its data. */
  around: string;
}

/** An API call that `write_request` can write. */
export interface Operation {
  /** Its name, with a number if others have that name too. */
  id: string;
  name: string;
  route: string;
  summary: string;
  /** With the anchor of its heading. */
  page: string;
  /** The path of its `OperationFile`. Copies of one operation have the same. */
  file?: string;
  /** Why a page cannot send it. It then has no file. */
  reason?: string;
}

/** What the core needs of any form. */
export interface SpecFile {
  /** As JSON. */
  spec: string;
  urls: Record<string, string>;
  /** Paths. */
  rows?: string;
  data: string;
  words: string;
  lang: string;
}

export interface FormFile extends SpecFile {
  served: Served;
  /** The name of a lookup's parameter for the number of rows. */
  limitParameter?: string;
  /** A path. */
  view?: string;
}

export interface OperationFile extends SpecFile {
  /** A Markdown list. */
  parameters: string;
}

export interface Message {
  id?: string | number;
  method: string;
  // biome-ignore lint/suspicious/noExplicitAny: each method checks its own
  params?: Record<string, any>;
}

declare global {
  /** The build writes this before the bundle. */
  const ADDRESSES: { site: string | null; endpoint: string };
}
