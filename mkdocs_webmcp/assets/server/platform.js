// What the tool layer needs, from a web runtime. `assets/engine/mcp.js` gives the same from Python.

import { verdictOn } from "../core/json-schema/verdict.js";
import { matches, resolve, search } from "../page/web.js";
import agreed from "./agreed.json" with { type: "json" };
import { SiteError } from "./errors.js";

/** @import {Platform, Read} from "./types.js" */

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

/** @type {(size: number, path: string) => void} */
function checkSize(size, path) {
  if (size > agreed.maxFileBytes)
    throw new SiteError(`${path} is larger than ${agreed.maxFileBytes / 1e6} MB, so it is not read`);
}

/** @type {(read: Read, path: string) => Promise<string | undefined>} Undefined if there is no such file. */
export async function readText(read, path) {
  if (leavesSite(path))
    throw new SiteError(`the path '${path.slice(0, 200)}' leaves the site, so it is not read`);
  let response;
  try {
    response = await read(path);
    if (response.ok) {
      checkSize(Number(response.headers.get("Content-Length")), path);
      const text = await response.text();
      checkSize(text.length, path);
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

/** @type {(read: Read) => Platform} */
export const webPlatform = (read) => ({
  read: (path) => readText(read, path),
  host: { matches, resolve, validator: async () => ({ verdictOn, search }) },
  // A host may give as little as 128 MB.
  mostKeptCharacters: 1e7,
  howToUpgrade: "deploy the site's current assets/webmcp/server.mjs again",
});
