// Text to copy: on its own, or in parts that look like the site's own code blocks.

import { aside, button } from "./tree.js";

/** @import {Part, Say} from "../core/types.js" */
/** @import {Node} from "./tree.js" */

/** @type {(attributes: Record<string, string>, nodes: Node[]) => Node} */
export const code = (attributes, nodes) => [
  "pre",
  { class: "webmcp-text webmcp-code", ...attributes },
  ["samp", {}, ...nodes],
];

/** @type {(heading: Node[], body: Node, buttons: Node) => Node[]} The buttons go in the heading, if there is one. */
export const underHeading = (heading, body, buttons) =>
  heading.some(Boolean)
    ? [["div", { class: "webmcp-heading" }, ["span", {}, ...heading], buttons], body]
    : [body, buttons];

/** In lines. */
const [LONG_TEXT, BATCH] = [160, 40];

/** @type {(text: string) => Node[]} A long text stands in batches, so that a change in one leaves the layout of the others alone. */
function inBatches(text) {
  const lines = text.split("\n").map((line, at, all) => (at < all.length - 1 ? `${line}\n` : line));
  if (lines.length <= LONG_TEXT) return [text];
  /** @type {Node[]} */
  const batches = [];
  // Only a last line can be empty, and it takes no room.
  for (let at = 0; lines[at]; at += BATCH)
    batches.push(["span", { class: "webmcp-lines" }, lines.slice(at, at + BATCH).join("")]);
  return batches;
}

/** @type {(text: string, say: Say) => Node} */
export const drawOutput = (text, say) => [
  "div",
  { class: "webmcp-output" },
  code({ dir: "auto" }, inBatches(text)),
  aside(button("copy", say("copy"))),
];

/** @type {(part: Part, say: Say) => Node} */
const drawPart = ({ title, file, language, nodes }, say) => [
  "div",
  { class: `webmcp-output highlight${language && ` language-${language}`}`, "data-file": file },
  ...underHeading(
    [title && ["strong", {}, title, " "], file && ["samp", {}, file]],
    // A file scrolls sideways, so the keyboard must reach it.
    code({ dir: "ltr", ...(file && { tabindex: "0" }) }, nodes),
    aside(file && button("download", say("download")), button("copy", say("copy"))),
  ),
];

/** @type {(parts: Part[], say: Say) => Node} */
export const drawParts = (parts, say) => [
  "div",
  { class: "webmcp-parts" },
  ...parts.map((part) => drawPart(part, say)),
];
