// `read_page`: the Markdown that the build wrote beside a page.

import { refusal } from "../base/messages.js";
import { blocksOf, linesOf } from "./markdown.js";
import { partOf, partsOf } from "./paging.js";

/** @import {Site} from "../types.js" */

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @type {(url: unknown, site: Site) => string} */
function addressOf(url, { root, resolve }) {
  const mount = root.replace(/^[^/]*\/\/[^/]*/, "");
  // Under a sub-path, "/guide/" may be meant from the site's root.
  const address =
    typeof url === "string" &&
    resolve(`${url}/`.startsWith(mount) ? url : url.replace(/^\/(?![/\\])/, "./"), root);
  if (!address) throw refusal([{ field: "url", message: "Give a page's URL." }]);
  return address;
}

/** @type {(path: string) => string[]} Where the Markdown may be, for the URLs that hosts give a page. */
function filesFor(path) {
  if (!path || path.endsWith("/")) return [`${path}index.md`, `${path}index.html.md`];
  if (path.endsWith(".md")) return [path];
  const page = path.replace(/\.html$/, "");
  const [folder, file] = [`${path}/index.md`, `${page}.md`];
  // Earlier releases named a copy `guide/index.html.md`.
  const earlier = [`${path}/index.html.md`, `${page}.html.md`];
  return /\.html?$/i.test(path) ? [file, folder, ...earlier] : [folder, file, ...earlier];
}

/** @type {(input: {url?: unknown, part?: unknown}, site: Site) => Promise<string>} */
export async function readPage({ url, part }, site) {
  const address = addressOf(url, site);
  const page = address.replace(/[?#].*/, "");
  const path = page.slice(site.root.length);
  if (!`${page}/`.startsWith(site.root) || /(?:^|[/\\])\.\.(?:[/\\]|$)/.test(decoded(path))) {
    throw new Error(`only pages under ${site.root} can be read`);
  }
  for (const file of filesFor(path)) {
    const markdown = await site.read(file);
    if (markdown === undefined) continue;
    const { lines, start } = linesOf(markdown, decoded(address.replace(/^[^#]*#?/, "")));
    const parts = partsOf(blocksOf(lines, start, (link) => site.resolve(link, site.root + file)));
    const number = Number(part ?? 1);
    const text = partOf(parts, number);
    const next = number < parts.length ? ` For more, call again with part ${number + 1}.` : "";
    return parts.length > 1 ? `${text}\n\n[Part ${number} of ${parts.length}.${next}]` : text;
  }
  throw new Error(`there is no page at ${address}`);
}
