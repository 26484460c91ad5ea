// Opens a site's search index, and opens it again if the site has been deployed anew.

import agreed from "../base/agreed.json" with { type: "json" };
import { indexOf } from "./index.js";
import { version1 } from "./index-1.js";

/** @import {Site} from "../types.js" */
/** @import {Index, Load} from "./index.js" */

const KEY = "search index";

class Unreadable extends Error {
  message = "the search index could not be loaded";
}

/** @type {(site: Site, files: Map<string, unknown>) => Load} */
const loaderFor = (site, files) => async (name) => {
  // Values are kept and promises are not, since a server's request must not wait for another's.
  if (!files.has(name)) {
    const text = await site.read(`assets/webmcp/search/${name}.json`);
    try {
      files.set(name, JSON.parse(text ?? ""));
    } catch {
      throw new Unreadable();
    }
  }
  return files.get(name);
};

/** @type {(site: Site) => Promise<Index>} Each call reads through its own `site`, and shares what was read. */
async function open(site) {
  const kept = site.memory.get(KEY) ?? { files: new Map(), derived: [] };
  const load = loaderFor(site, kept.files);
  const contents = await load("pages");
  if (contents?.version > agreed.searchIndexVersion) {
    throw new Error(
      "the site's search index is newer than this release of mkdocs-webmcp; " +
        "reload the page, upgrade mkdocs-webmcp, or deploy the MCP endpoint again",
    );
  }
  if (!(contents?.version >= 1)) throw new Unreadable();
  site.memory.set(KEY, kept);
  return (contents.version === 1 ? version1 : indexOf)(contents, load, kept.derived);
}

/** @type {<Result>(site: Site, use: (index: Index) => Promise<Result>) => Promise<Result>} */
export async function withIndex(site, use) {
  const index = await open(site);
  try {
    return await use(index);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    // A new deployment removes the files that the remembered table of contents names.
    site.memory.delete(KEY);
    return use(await open(site));
  }
}
