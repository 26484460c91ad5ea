// Parts, drawn as the site's own code blocks are, and notes.

import { aside, button } from "./tree.js";

/** @import {Node} from "./tree.js" */

/** @type {(parts: import("../core/output-parts.js").Part[], needs: import("../core/types.js").Needs) => Node} */
export const drawParts = (parts, { say }) => [
  "div",
  { class: "webmcp-parts" },
  ...parts.map(
    /** @returns {Node} */ ({ title, file, language, nodes }) => {
      const buttons = aside(file && button("download", say("download")), button("copy", say("copy")));
      const hasHeading = Boolean(title || file);
      return [
        "div",
        { class: `webmcp-output highlight${language && ` language-${language}`}`, "data-file": file },
        hasHeading && [
          "div",
          { class: "webmcp-heading" },
          ["span", {}, title && ["strong", {}, title, " "], file && ["samp", {}, file]],
          buttons,
        ],
        // A file scrolls sideways, so the keyboard must reach it.
        [
          "pre",
          { class: "webmcp-text webmcp-code", dir: "ltr", ...(file && { tabindex: "0" }) },
          ["samp", {}, ...nodes],
        ],
        !hasHeading && buttons,
      ];
    },
  ),
];

/** @type {NonNullable<import("../form/session.js").Parts["drawNotes"]>} */
export const drawNotes = (notes) => [
  "div",
  { class: "webmcp-notes" },
  ...notes.map(
    /** @returns {Node} */ ({ level, nodes }) => [
      "div",
      { class: `webmcp-${level}`, role: "note" },
      ...nodes,
    ],
  ),
];

/** @param {import("../form/session.js").Session} session */
export function offerDownload(session) {
  session.actions.download = (pressed) => {
    const part = /** @type {HTMLElement} */ (pressed.closest(".webmcp-output"));
    const file = new Blob([`${part.querySelector("pre")?.textContent}\n`], {
      type: "application/octet-stream",
    });
    const href = URL.createObjectURL(file);
    const download = `${part.dataset.file}`.split(/[/\\]/).at(-1);
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
}
