// `read_page`: a page of this site as Markdown-like text.

import { inParts, PART_SIZE, partOf } from "../core/parts.js";

const CONTENT = ["article.md-content__inner", "[role=main]", "main", "article", "body"];
const NOT_CONTENT = `script, style, noscript, template, svg, nav, footer, button, input, [hidden],
  .headerlink, .linenos, .md-content__button, .md-source-file, .md-feedback`;
const INLINE =
  /^(a|abbr|b|bdi|br|cite|code|del|em|i|img|ins|kbd|mark|q|s|samp|small|span|strong|su[bp]|time|u|var)$/;

/** @typedef {{text: string, source: Element, fence?: string, language?: string}} Block */

/** @type {(text: string, least: number) => string} Longer than any run of backticks in the text. */
const ticksFor = (text, least) =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));

/** @type {(node: Node, base: string) => string} */
function inline(node, base) {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
  const text = [...node.childNodes].map((child) => inline(child, base)).join("");
  const href = node.localName === "a" && text.trim() ? node.getAttribute("href") : null;
  if (href && URL.canParse(href, base)) return `[${text}](${new URL(href, base)})`;
  if (node.localName === "code") return ticksFor(text, 1) + text + ticksFor(text, 1);
  if (node.localName === "img") return node.getAttribute("alt") ?? "";
  return INLINE.test(node.localName) && node.localName !== "br" ? text : ` ${text} `;
}

/** @type {(nodes: Iterable<Node>, base: string) => string} */
const line = (nodes, base) =>
  [...nodes]
    .map((node) => inline(node, base))
    .join("")
    .replace(/\s+/g, " ")
    .trim();

/** @type {(source: Element, base: string) => Block[]} */
function blocksOf(source, base) {
  const name = source.localName;
  if (source instanceof HTMLFormElement) {
    const tool = source.getAttribute("toolname");
    return tool ? [{ source, text: `[A form: on this page, it is the tool "${tool}".]` }] : [];
  }
  if (name === "pre") {
    const text = (source.textContent ?? "").trimEnd();
    const named = source.querySelector("[class*=language-]") ?? source.closest("[class*=language-]");
    return [
      { source, text, fence: ticksFor(text, 3), language: named?.className.match(/language-(\S+)/)?.[1] },
    ];
  }
  if (/^h[1-6]$/.test(name))
    return [{ source, text: `${"#".repeat(Number(name[1]))} ${line(source.childNodes, base)}` }];
  if (source instanceof HTMLTableElement && !source.querySelector("pre")) {
    const rows = [...source.rows].map((row) =>
      [...row.cells].map((cell) => line(cell.childNodes, base).replaceAll("|", "\\|")),
    );
    if (source.tHead && rows.length) rows.splice(1, 0, Array(rows[0].length).fill("---"));
    return [{ source, text: rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n") }];
  }

  /** @type {Block[]} */
  const blocks = [];
  /** @type {Node[]} */
  const run = [];
  const flush = () => blocks.push({ source, text: line(run.splice(0), base) });
  for (const child of source.childNodes) {
    if (child instanceof Element && !INLINE.test(child.localName)) {
      flush();
      blocks.push(...blocksOf(child, base));
    } else {
      run.push(child);
    }
  }
  flush();
  const filled = blocks.filter(({ text }) => text);
  if (name === "li" && filled[0] && !filled[0].fence) filled[0].text = markerOf(source) + filled[0].text;
  return filled;
}

/** @param {Element} item */
function markerOf(item) {
  const list = item.parentElement;
  const indent = list?.closest("li") ? "  " : "";
  return (
    indent + (list instanceof HTMLOListElement ? `${list.start + [...list.children].indexOf(item)}. ` : "- ")
  );
}

/** @type {(block: Block) => Block[]} Pieces that each fit a part. Each piece of code gets its own fence. */
function piecesOf({ source, text, fence, language = "" }) {
  const room = PART_SIZE - 50;
  // Whole lines, else whole words, else whatever fits.
  const bits =
    text.match(new RegExp(`[^\\n]{0,${room - 1}}(?:\\n|$)|[^\\n]{1,${room - 1}} |[^\\n]{1,${room}}`, "gu")) ??
    [];
  return inParts(bits.filter(Boolean), (bit) => bit.length, room).map((part) => {
    const piece = part.join("").replace(/\n$/, "");
    return { source, text: fence ? `${fence}${language}\n${piece}\n${fence}` : piece };
  });
}

/** @param {Document} page */
function contentOf(page) {
  const content =
    CONTENT.map((selector) => page.querySelector(selector)).find(Boolean) ?? page.documentElement;
  // Tabs list their labels first, apart from what they name.
  for (const labels of content.querySelectorAll(".tabbed-labels")) {
    for (const tab of labels.nextElementSibling?.children ?? []) tab.prepend(labels.firstElementChild ?? "");
  }
  for (const node of content.querySelectorAll(NOT_CONTENT)) Element.prototype.remove.call(node);
  return content;
}

export default {
  /** @type {(input: {url?: unknown, part?: unknown}, root: URL) => Promise<string>} */
  async read_page({ url, part }, root) {
    if (typeof url !== "string" || !URL.canParse(url, root))
      return "Validation failed: url (Give a page's URL.)";
    // Under a sub-path, "/guide/" may be meant from the site's root.
    const address = new URL(url.startsWith(root.pathname) ? url : url.replace(/^\/(?![/\\])/, "./"), root);
    const isOurs = (/** @type {URL} */ { origin, pathname }) =>
      origin === root.origin && `${pathname}/`.startsWith(root.pathname);
    if (!isOurs(address)) throw new Error(`only pages under ${root} can be read`);
    const response = await fetch(address, { mode: "same-origin" });
    if (
      !response.ok ||
      !isOurs(new URL(response.url)) ||
      !response.headers.get("Content-Type")?.includes("html")
    ) {
      throw new Error(`there is no page at ${address}`);
    }

    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const pieces = blocksOf(contentOf(page), response.url).flatMap(piecesOf);
    const parts = inParts(pieces, ({ text }) => text.length + 2);
    const isLinked = (/** @type {Block} */ { source }) => `#${encodeURI(source.id)}` === address.hash;
    const number = Number(part ?? (parts.findIndex((blocks) => blocks.some(isLinked)) + 1 || 1));
    const texts = partOf(parts, number).map(({ text }) => text);
    const next = number < parts.length ? ` For more, call again with part ${number + 1}.` : "";
    return [...texts, ...(parts.length > 1 ? [`[Part ${number} of ${parts.length}.${next}]`] : [])].join(
      "\n\n",
    );
  },
};
