// Finds tool forms, also those that instant navigation brings, and passes on what happens to them.

import { say } from "./page.js";
import { show, stateOf, statusLine } from "./state.js";

/**
 * @typedef {object} Keeper looks after one form
 * @property {import("./draft.js").Draft} draft
 * @property {(event: SubmitEvent) => void} submitted
 * @property {() => boolean} cancelled by the agent or a reset. True if the submission may have had its effect
 * @property {(event: SubmitEvent) => void} [claim] makes a submission that of a `registerTool` call
 */

/**
 * @template {Keeper} Kind
 * @param {boolean} generated which of the two kinds of form to look after
 * @param {(form: HTMLFormElement) => Kind} keeperFor
 * @returns {WeakMap<any, Kind>}
 */
export function watchForms(generated, keeperFor) {
  /** @type {WeakMap<any, Kind>} */
  const keepers = new WeakMap();

  /** @type {(type: string, heard: (event: any) => void) => void} Listens on the window, since a control may be outside its form. */
  const on = (type, heard) => addEventListener(type, heard, true);

  on("submit", (event) => {
    const keeper = keepers.get(event.target);
    keeper?.claim?.(event);
    if (!event.agentInvoked) keeper?.draft.commit();
    if (!event.cancelBubble) keeper?.submitted(event);
  });
  on("input", ({ target }) => keepers.get(target.form)?.draft.edited(target.name));
  // A radio that an agent passes unchanged fires this alone.
  on(
    "change",
    ({ target }) => target.type === "radio" && keepers.get(target.form)?.draft.edited(target.name),
  );
  on("reset", ({ target: form }) => {
    keepers.get(form)?.draft.wasReset();
    if (keepers.get(form)?.cancelled()) show(form, "error", say("unknown"));
    if (keepers.has(form) && !/done|error/.test(stateOf(form))) show(form, null);
  });

  function look() {
    for (const form of document.forms) {
      const isOurs = form.hasAttribute("toolname") && form.hasAttribute("data-webmcp-behavior") === generated;
      if (!isOurs || keepers.has(form)) continue;
      // A screen reader announces only changes to a status line that was already there.
      statusLine(form);
      form.addEventListener("keydown", (event) => {
        // Themes take letters typed on a button, a radio or a select for their shortcuts.
        if (event.key?.length === 1) event.stopPropagation();
        // A held Enter would submit again and again.
        const isLineBreak = event.target instanceof HTMLTextAreaElement;
        if (event.repeat && event.key === "Enter" && !isLineBreak) event.preventDefault();
      });
      keepers.set(form, keeperFor(form));
    }
  }

  new MutationObserver(look).observe(document, { childList: true, subtree: true });
  look();
  return keepers;
}
