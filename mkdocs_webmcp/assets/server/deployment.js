// One deployment of a site: its index, and the files that have been read of it.

import agreed from "./agreed.json" with { type: "json" };
import { isOutOfMemory, SiteError } from "./errors.js";

/** @import {Index, Platform} from "./types.js" */

export const INDEX = "assets/webmcp/mcp/index.json";

/** @type {(path: string) => SiteError} */
export const unreadable = (path) =>
  new SiteError(`the site's ${path.slice(0, 200)} is missing or damaged; if it is being deployed, try again`);

/** @type {(platform: Platform) => SiteError} */
export const tooNew = ({ howToUpgrade }) =>
  new SiteError(`the site is newer than this server; ${howToUpgrade}`);

/** @type {(text: string | undefined, path: string) => any} */
function parsed(text, path) {
  try {
    return JSON.parse(text ?? "");
  } catch (error) {
    throw isOutOfMemory(error) ? error : unreadable(path);
  }
}

export class Deployment {
  /** What the site tools keep. */
  memory = new Map();
  /** @type {Map<string, any>} Values, not promises: a host may forbid one request to wait for another's. */
  #files = new Map();
  #characters = 0;

  /**
   * @param {string} text of the index
   * @param {Platform} platform
   */
  constructor(text, platform) {
    this.text = text;
    /** @type {Index} */
    this.index = parsed(text, INDEX);
    if (this.index?.version > agreed.endpointVersion) throw tooNew(platform);
    if (!this.index?.offers?.length)
      throw new SiteError(`the site's ${INDEX} is damaged; build the site again`);
  }

  /** @type {(platform: Platform, known?: Deployment) => Promise<Deployment>} Asks the site each time, to notice a redeploy. */
  static async current(platform, known) {
    const text = await platform.read(INDEX);
    if (text === undefined)
      throw new SiteError(`the site has no ${INDEX}; build it with mcp_url, and deploy it`);
    return text === known?.text ? known : new Deployment(text, platform);
  }

  /** @type {(platform: Platform, path: string, prepare?: (file: any) => any) => Promise<any>} For a file that is named by its contents. */
  async load(platform, path, prepare = (/** @type {unknown} */ file) => file) {
    if (this.#files.has(path)) return this.#files.get(path);
    if (this.#characters > platform.mostKeptCharacters) {
      this.#files.clear();
      this.#characters = 0;
    }
    const text = await platform.read(path);
    const file = prepare(parsed(text, path));
    this.#characters += text?.length ?? 0;
    this.#files.set(path, file);
    return file;
  }
}
