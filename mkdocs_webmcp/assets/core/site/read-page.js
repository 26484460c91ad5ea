// `read_page`: a page's Markdown copy, or one section of it.

import { refusal } from "../base/messages.js";
import { blocksOf, builtRootOf, copyOf, isOurCopy, linksFrom, markdownOf } from "./markdown.js";
import { anchorsFromHeadings, firstSection, footnotesFor, outlineOf } from "./outline.js";
import { partOf, partsOf } from "./paging.js";

/** @import {Site} from "../types.js" */

/** Written by `built/search/redirects.py`. */
const REDIRECTS = "assets/webmcp/search/redirects.json";
/** It is no page, but each page points to it. */
const LLMS_TXT = "llms.txt";
const MOST_REDIRECTS = 20;
/** Kept free in each part, to say which part it is. */
const FOOTER = 70;
const NO_SUCH_ANCHOR = "[The page has no such anchor, so this is the whole page.]";

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @type {(url: unknown, site: Site) => string} */
function addressOf(url, { root, resolve, page }) {
  const mount = root.replace(/^[^/]*\/\/[^/]*/, "");
  // Under a sub-path, "/guide/" may be meant from the site's root.
  const address =
    typeof url === "string" &&
    resolve(
      `${url}/`.startsWith(mount) ? url : url.replace(/^\/(?![/\\])/, "./"),
      (url.startsWith("#") && page) || root,
    );
  if (!address) throw refusal([{ field: "url", message: "Give a page's URL." }]);
  return address;
}

/** @type {(address: string, site: Site) => string | undefined} Undefined for an address outside the site. */
function pathOf(address, { root }) {
  const page = address.replace(/[?#].*/, "");
  const path = page.slice(root.length);
  const climbs = /(?:^|[/\\])\.\.(?:[/\\]|$)/.test(decoded(path));
  return `${page}/`.startsWith(root) && !climbs ? path : undefined;
}

/**
 * The pages that a path may mean, without their endings, the likeliest first.
 * `guide/`, `guide`, `guide.html`, `guide/index.md` and `guide.md` each mean `guide/index` or `guide`.
 * @type {(path: string) => string[]}
 */
function stemsFor(path) {
  const stem = path.replace(/(?:\.html?)?(?:\.md)?$/i, "").replace(/\/$/, "");
  if (!stem) return ["index"];
  if (path === stem || path.endsWith("/")) return [`${path.replace(/\/$/, "")}/index`, stem];
  if (stem === "index") return [stem];
  return [stem, stem.endsWith("/index") ? stem.slice(0, -"/index".length) : `${stem}/index`];
}

/**
 * The build's copy of a page, or else the author's own file in its place.
 * @type {(path: string, site: Site) => Promise<{file: string, text: string} | undefined>}
 */
async function copyAt(path, site) {
  const index = path === LLMS_TXT ? await site.read(path) : undefined;
  if (index !== undefined) return { file: path, text: index };
  // Earlier releases added `.md` to the page's whole name.
  const ending = /\.html?(?=(?:\.md)?$)/i.exec(path)?.[0] ?? ".html";
  for (const stem of stemsFor(path)) {
    let authors;
    for (const file of [`${stem}.md`, `${stem}${ending}.md`]) {
      const text = await site.read(file);
      if (text === undefined) continue;
      if (isOurCopy(text)) return { file, text };
      authors ??= { file, text };
    }
    if (authors) return authors;
  }
}

/** @type {(site: Site) => Promise<Map<string, string>>} Where each redirecting page leads, by its stem. */
async function redirectsOf(site) {
  const text = await site.read(REDIRECTS);
  try {
    return new Map(Object.entries(JSON.parse(text ?? "{}")));
  } catch {
    return new Map();
  }
}

/** @type {(asked: string, site: Site) => Promise<{file: string, text: string, anchor: string}>} */
async function find(asked, site) {
  let [address, anchor] = [asked, ""];
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    const path = pathOf(address, site);
    if (path === undefined) {
      const moved = hops ? `the page has moved to ${address}, and ` : "";
      throw new Error(`${moved}only pages under ${site.root} can be read`);
    }
    // As in a browser, a fragment outlives a redirect that has none of its own.
    anchor = decoded(address.replace(/^[^#]*#?/, "")) || anchor;
    const copy = await copyAt(path, site);
    if (copy) return { ...copy, anchor };
    const redirects = await redirectsOf(site);
    const target = stemsFor(decoded(path))
      .map((stem) => redirects.get(stem))
      .find(Boolean);
    const next = target && site.resolve(target, site.root);
    if (!next) throw new Error(`there is no page at ${address}`);
    address = next;
  }
  throw new Error(`the redirects from ${asked} never reach a page`);
}

/** @type {(input: {url?: unknown, part?: unknown}, site: Site, limit: number) => Promise<string>} */
export async function readPage({ url, part }, site, limit) {
  const isOmitted = url === undefined || url === null || url === "";
  const { file, text, anchor } = await find(addressOf(isOmitted ? (site.page ?? url) : url, site), site);
  const { lines, anchors: listed } = copyOf(text);
  const links = linksFrom(site, file, builtRootOf(text));
  const anchors = isOurCopy(text) ? listed : anchorsFromHeadings(blocksOf(lines, 0, links));
  const start = anchors.get(anchor);
  const rest = blocksOf(lines, start ?? 0, links);
  const section = start === undefined ? rest : firstSection(rest);
  const blocks = [...section, ...footnotesFor(section, rest, anchors)];
  const notice = anchor && start === undefined ? [NO_SUCH_ANCHOR] : [];
  const whole = [...notice, markdownOf(blocks)].join("\n\n");
  const number = Number(part ?? 1);
  if (whole.length <= limit) return partOf([whole], part ?? 1);

  const room = limit - FOOTER;
  const opening = [...notice, ...outlineOf(blocks, anchors, room / 2)];
  // Like a heading, the preface stays with what follows it.
  const heading = { level: 0, margin: 0, title: "" };
  const preface = opening.length ? [{ line: 0, gap: "", head: [], lines: opening, foot: [], heading }] : [];
  const parts = partsOf([...preface, { ...blocks[0], gap: "\n\n" }, ...blocks.slice(1)], room);
  const next = number < parts.length ? ` For more, call again with part ${number + 1}.` : "";
  return `${partOf(parts, part ?? 1)}\n\n[Part ${number} of ${parts.length}.${next}]`;
}
