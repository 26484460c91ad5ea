// Finds tool forms, also those that instant navigation brings, and passes on what happens to them.

import { activate, autosubmits, conclude, emit, isCalled, say, show, statusLine } from "./page.js";

/**
 * @typedef {object} Attendant looks after one form
 * @property {(event: SubmitEvent) => void} submitted
 * @property {() => void} review an agent's call waits for the person
 * @property {() => void} cancelled by the agent, or by a reset
 */

/**
 * @param {boolean} generated which of the two kinds of form to look after
 * @param {(form: HTMLFormElement) => Attendant} attendantFor
 */
export function attend(generated, attendantFor) {
  /** @type {WeakMap<any, Attendant>} */
  const attendants = new WeakMap();
  /** With autosubmit, `submit` comes before `toolactivated` and has announced the call. */
  const announced = new WeakSet();
  const context = document.modelContext;

  /** @type {(type: string, heard: (form: HTMLFormElement, attendant: Attendant) => void) => void} */
  function onAgent(type, heard) {
    // Older Chrome fires these on the window.
    (context && `on${type}` in context ? context : window).addEventListener(
      type,
      (/** @type {any} */ event) => {
        const form = document.querySelector(
          `form[tooldescription][toolname="${CSS.escape(event.toolName)}"]`,
        );
        const attendant = attendants.get(form);
        if (attendant) heard(/** @type {HTMLFormElement} */ (form), attendant);
      },
    );
  }

  onAgent("toolactivated", (form, attendant) => {
    if (announced.delete(form)) return;
    if (!isCalled(form)) {
      activate(form);
      conclude(form, true, "Error: the browser refused the call");
    } else if (!autosubmits(form)) {
      attendant.review();
    }
  });

  onAgent("toolcancel", (form, attendant) => {
    attendant.cancelled();
    show(form, null, say("cancel"));
    emit(form, "cancel");
  });

  addEventListener(
    "submit",
    (event) => {
      const form = /** @type {HTMLFormElement} */ (event.target);
      if (event.agentInvoked && autosubmits(form)) announced.add(form);
      attendants.get(form)?.submitted(event);
    },
    true,
  );

  /** @param {HTMLFormElement} form */
  function adopt(form) {
    const attendant = attendantFor(form);
    attendants.set(form, attendant);
    // A screen reader announces only changes to a status line that was already there.
    statusLine(form);
    // Themes take letters typed on a button, a radio or a select for their shortcuts.
    form.addEventListener("keydown", (event) => event.key?.length === 1 && event.stopPropagation());
    form.addEventListener("reset", () => {
      attendant.cancelled();
      if (!/done|error/.test(form.getAttribute("data-webmcp-state") ?? "")) show(form, null);
    });
    if (isCalled(form) && !autosubmits(form)) attendant.review();
  }

  function look() {
    for (const form of document.forms) {
      const isOurs = form.hasAttribute("toolname") && form.hasAttribute("data-webmcp-behavior") === generated;
      if (isOurs && !attendants.has(form)) adopt(form);
    }
  }

  new MutationObserver(look).observe(document, { childList: true, subtree: true });
  look();
}
