// A text with a button that copies it.

import { aside, button } from "./tree.js";

/** @type {import("./tree.js").Draw} */
export const drawOutput = ({ text }, { say }) => [
  "div",
  { class: "webmcp-output" },
  ["pre", { class: "webmcp-text webmcp-code", dir: "auto" }, ["samp", {}, text]],
  aside(button("copy", say("copy"))),
];

/** @param {import("../form/session.js").Session} session */
export function offerCopy(session) {
  session.actions.copy = async (pressed) => {
    const code = /** @type {Element} */ (pressed.closest(".webmcp-output")?.querySelector("pre"));
    try {
      await navigator.clipboard.writeText(`${code.textContent}`);
      session.tell("copied");
    } catch {
      getSelection()?.selectAllChildren(code); // There is no clipboard over plain HTTP.
    }
  };
}
