// A view is a plain tree, so that the page and the build draw an answer from the same code.

/** @typedef {import("../core/types.js").Node} Node */

/** @type {(...children: Node[]) => Node} Wraps what is not part of the answer, so that search leaves it out. */
export const aside = (...children) => ["webmcp-controls", { "data-search-exclude": "" }, ...children];

/** @type {(note?: string) => Node} */
export const noteOf = (note) => note && aside(["div", { class: "webmcp-note" }, note]);

/** @type {(action: string, label: string) => Node} */
export const button = (action, label) => ["button", { type: "button", "data-webmcp-do": action }, label];
