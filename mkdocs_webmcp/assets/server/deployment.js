// Reads the site's files, and remembers them until the site is deployed anew.

import agreed from "../core/base/agreed.json" with { type: "json" };
import { DEPLOY_AGAIN, SiteError } from "./errors.js";

/** @import {Index, Read} from "./types.js" */

export const INDEX = "assets/webmcp/mcp/index.json";
/** Parsed JSON takes several times its length, and a host may give as little as 128 MB. */
const MOST_KEPT_CHARACTERS = 1e7;

/** @type {(text: string) => string} */
const unescaped = (text) =>
  text.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

/** @type {(path: string) => boolean} Servers differ in how often they decode, and in what they take for a separator. */
const leavesSite = (path) =>
  /^\/|(^|\/)\.\.([/;]|$)|\\|[^ -\uffff]/.test(unescaped(unescaped(path))) || /^[^/]*:|[?#]|^\s/.test(path);

/**
 * Some hosts answer with a page of their own for whatever is missing. The type alone does not tell, since
 * others give `index.html.md` the type of HTML.
 * @type {(response: Response, text: string) => boolean}
 */
const isStandIn = ({ headers }, text) => /html/.test(headers.get("Content-Type") ?? "") && /^\s*</.test(text);

/** @type {(read: Read, path: string) => Promise<string | undefined>} Undefined if there is no such file. */
export async function readText(read, path) {
  if (leavesSite(path))
    throw new SiteError(`the path '${path.slice(0, 200)}' leaves the site, so it is not read`);
  let response;
  try {
    response = await read(path);
    if (response.ok) {
      const text = await response.text();
      return isStandIn(response, text) ? undefined : text;
    }
    response.body?.cancel();
    if (response.status === 404 || response.status === 410) return undefined;
  } catch (error) {
    throw error instanceof SiteError ? error : new SiteError(`cannot get ${path} from the site; try again`);
  }
  const advice = response.status < 400 ? "; site_url must be the site's final address" : "";
  throw new SiteError(`the site answered HTTP ${response.status} for ${path}${advice}`);
}

/** @type {(text: string | undefined, path: string) => any} */
function parsed(text, path) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    throw new SiteError(`the site's ${path} is missing or damaged; if it is being deployed, try again`);
  }
}

export class Deployment {
  /** What the site tools keep. */
  memory = new Map();
  /** @type {Map<string, any>} Values, not promises: a host may forbid one request to wait for another's. */
  #files = new Map();
  #characters = 0;

  /** @param {string} text of the index */
  constructor(text) {
    this.text = text;
    /** @type {Index} */
    this.index = parsed(text, INDEX);
    if (this.index?.version > agreed.endpointVersion)
      throw new SiteError(`the site is newer than this endpoint; ${DEPLOY_AGAIN}`);
    if (!this.index?.offers?.length)
      throw new SiteError(`the site's ${INDEX} is damaged; build the site again`);
  }

  /** @type {(read: Read, known?: Deployment) => Promise<Deployment>} Asks the site each time, to notice a redeploy. */
  static async current(read, known) {
    const text = await readText(read, INDEX);
    if (text === undefined)
      throw new SiteError(`the site has no ${INDEX}; build it with mcp_url, and deploy it`);
    return text === known?.text ? known : new Deployment(text);
  }

  /** @type {(read: Read, path: string, prepare?: (file: any) => any) => Promise<any>} For a file that is named by its contents. */
  async load(read, path, prepare = (/** @type {unknown} */ file) => file) {
    if (this.#files.has(path)) return this.#files.get(path);
    const text = await readText(read, path);
    const file = prepare(parsed(text, path));
    if (this.#characters > MOST_KEPT_CHARACTERS) {
      this.#files.clear();
      this.#characters = 0;
    }
    this.#characters += text?.length ?? 0;
    this.#files.set(path, file);
    return file;
  }
}
