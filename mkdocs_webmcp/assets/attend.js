// Finds tool forms, also those that instant navigation brings, and passes on what happens to them.

import { returnFocus } from "./consent.js";
import { Draft } from "./draft.js";
import { dismissNotice } from "./notice.js";
import { activate, autosubmits, conclude, emit, isCalled, say, show, stateOf, statusLine } from "./page.js";
import { pointToAnswer, withdrawReview } from "./reveal.js";

/**
 * @typedef {object} Attendant looks after one form
 * @property {Draft} draft
 * @property {(event: SubmitEvent) => void} submitted
 * @property {() => void} review an agent's call waits for the person
 * @property {() => boolean} cancelled by the agent or a reset. True if the submission may have had its effect
 */

/**
 * @param {boolean} generated which of the two kinds of form to look after
 * @param {(form: HTMLFormElement, draft: Draft) => Attendant} attendantFor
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
    returnFocus();
    if (!isCalled(form)) {
      attendant.draft.refused();
      activate(form);
      conclude(form, true, "Error: the browser refused the call");
      pointToAnswer(form);
    } else if (!autosubmits(form)) {
      attendant.review();
    }
  });

  onAgent("toolcancel", (form, attendant) => {
    withdrawReview(form);
    const isInDoubt = attendant.cancelled();
    attendant.draft.putBack(true);
    show(form, isInDoubt ? "error" : null, say("cancel") + (isInDoubt ? ` ${say("unknown")}` : ""));
    emit(form, "cancel");
    if (isInDoubt) pointToAnswer(form);
  });

  addEventListener(
    "submit",
    (event) => {
      const form = /** @type {HTMLFormElement} */ (event.target);
      if (event.agentInvoked && autosubmits(form)) announced.add(form);
      else attendants.get(form)?.draft.commit();
      attendants.get(form)?.submitted(event);
    },
    true,
  );

  // Here and not on the form, whose controls may stand outside it.
  for (const type of ["input", "change"]) {
    addEventListener(
      type,
      (/** @type {any} */ { target, isTrusted }) => {
        // A text's `change` comes on leaving it, which a call makes it do.
        const isEdit = type === "input" || (target.type === "radio" && isTrusted);
        if (isEdit) attendants.get(target.form)?.draft.edited(target.name);
      },
      true,
    );
  }

  /** @param {HTMLFormElement} form */
  function adopt(form) {
    const attendant = attendantFor(form, new Draft(form, isCalled(form) && !autosubmits(form)));
    attendants.set(form, attendant);
    // A screen reader announces only changes to a status line that was already there.
    statusLine(form);
    // Themes take letters typed on a button, a radio or a select for their shortcuts.
    form.addEventListener("keydown", (event) => event.key?.length === 1 && event.stopPropagation());
    form.addEventListener("reset", () => {
      attendant.draft.wasReset();
      if (attendant.cancelled()) show(form, "error", say("unknown"));
      if (!/done|error/.test(stateOf(form))) show(form, null);
    });
    if (isCalled(form) && !autosubmits(form)) attendant.review();
  }

  let { pathname } = location;

  function look() {
    if (pathname !== location.pathname) dismissNotice();
    ({ pathname } = location);
    for (const form of document.forms) {
      const isOurs = form.hasAttribute("toolname") && form.hasAttribute("data-webmcp-behavior") === generated;
      if (isOurs && !attendants.has(form)) adopt(form);
    }
  }

  new MutationObserver(look).observe(document, { childList: true, subtree: true });
  look();
}
