// An API's request as a command, and its reply: the status, and JSON laid out and coloured.

import { tokensOf } from "../core/base/nested.js";
import { code, underHeading } from "./output.js";
import { aside, button } from "./tree.js";

/** @import {Reply, Say, View} from "../core/types.js" */
/** @import {Node} from "./tree.js" */

/** Colouring more tokens than this would make the page slow. */
const MOST_COLOURED = 20_000;

/** @type {(json: string) => Node[]} With Pygments' class names, which the theme has colours for. */
function laidOut(json) {
  const tokens = tokensOf(json);
  let depth = 0;
  function newLine(step = 0) {
    depth += step;
    return `\n${"  ".repeat(Math.min(depth, 40))}`;
  }
  const nodes = tokens.map(
    /** @returns {Node} */ (token, at) => {
      if (/^[[{]/.test(token)) return /^[\]}]/.test(tokens[at + 1]) ? token : token + newLine(1);
      if (/^[\]}]/.test(token)) return /^[[{]/.test(tokens[at - 1]) ? token : newLine(-1) + token;
      if (token === "," || token === ":") return token + (token === ":" ? " " : newLine());
      const kind = tokens[at + 1] === ":" ? "nt" : token[0] === '"' ? "s2" : /\d/.test(token) ? "mi" : "kc";
      return tokens.length > MOST_COLOURED ? token : ["span", { class: kind }, token];
    },
  );
  return tokens.length > MOST_COLOURED ? [nodes.join("")] : nodes;
}

/** @type {(headers: Reply["headers"], say: Say) => Node} */
const drawHeaders = (headers, say) =>
  !!headers?.length && [
    "details",
    { class: "webmcp-headers" },
    ["summary", {}, say("headers")],
    [
      "div",
      { class: "webmcp-text webmcp-code", dir: "ltr" },
      headers.map((pair) => pair.join(": ")).join("\n"),
    ],
  ];

/** @type {(view: View & {kind: "reply"}, say: Say) => Node} */
export const drawReply = ({ text, status, headers, isJson, download }, say) => [
  "div",
  { class: "webmcp-parts webmcp-reply" },
  [
    "div",
    { class: "webmcp-output highlight", "data-file": download?.name },
    ...underHeading(
      status ? [["strong", {}, `HTTP ${status}`]] : [],
      code({ dir: "ltr", tabindex: "0" }, isJson ? laidOut(text) : [text]),
      aside(download && button("download", say("download")), button("copy", say("copy"))),
    ),
    drawHeaders(headers, say),
  ],
];

/** @type {(view: View & {kind: "file"}, say: Say) => Node} */
export const drawFile = ({ name, type, size, status, headers }, say) => [
  "div",
  { class: "webmcp-parts webmcp-reply" },
  [
    "div",
    { class: "webmcp-output highlight", "data-file": name },
    ...underHeading(
      [
        ["strong", {}, `HTTP ${status} `],
        ["samp", {}, name],
      ],
      code({ dir: "auto" }, [say("file", { type, size })]),
      aside(button("download", say("download"))),
    ),
    drawHeaders(headers, say),
  ],
];

/** @type {(text: string, say: Say) => Node} */
export const drawCommand = (text, say) => [
  "div",
  { class: "webmcp-parts webmcp-command" },
  [
    "div",
    { class: "webmcp-output highlight language-sh" },
    ...underHeading(
      [["strong", {}, "curl"]],
      code({ dir: "ltr", tabindex: "0" }, [text]),
      aside(button("copy", say("copy"))),
    ),
  ],
];
