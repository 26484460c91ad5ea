// Finds tool forms, also those that instant navigation brings, and passes on what happens to them.

import { keyBehind, keyOf, pressBehind } from "../form/presses.js";
import { statusLine } from "../form/render.js";
import { isCalled } from "../page/agent.js";
import { autosubmits, copiesOf, fieldControlsOf, read } from "../page/controls.js";
import { isLasting } from "../page/storage.js";
import { counts, isGuarded } from "../state/guard.js";
import { differing, pick } from "../state/texts.js";
import { offerCalls } from "./registration.js";

/** @import {Press, Texts} from "../state/types.js" */
/**
 * @typedef {object} Handlers what differs between generated and hand-written forms
 * @property {(event: SubmitEvent) => void} submitted
 * @property {() => void} wasReset
 * @property {() => void} calledByBrowser the browser has filled in a call
 * @property {(input: Record<string, unknown>, caller: import("../form/tool-form.js").Caller) => void} calledByScript
 * @property {(early: Texts) => void} calledEarly a review began before the script had loaded
 * @property {boolean} [dropsName] whether it loses `toolname` as it is registered by script
 * @typedef {import("../form/tool-form.js").ToolForm & Handlers} Watched
 */

/** @type {Map<any, Watched>} The forms in the page that this script looks after. */
export const watched = new Map();

/** @type {(type: string, heard: (event: any) => void) => void} Listens on the window, since a control may be outside its form. */
const on = (type, heard) => addEventListener(type, heard, true);

/** @type {(control: any) => Watched | undefined} A private control does not belong to the form that it is in. */
export const ownerOf = (control) =>
  watched.get(control.form) ?? watched.get(control.closest?.("form[data-webmcp-behavior]"));

/** @type {(toolForm: Watched, event: Event, press: Press) => boolean} Stops the event unless the press counts. */
function admitPress(toolForm, event, press) {
  if (counts(toolForm.state, press)) return true;
  event.preventDefault();
  event.stopImmediatePropagation();
  toolForm.dispatch({ type: "ignored", press });
  return false;
}

/** @type {(toolForm: Watched, button: HTMLElement) => void} */
function undo(toolForm, button) {
  toolForm.takeEdits();
  toolForm.dispatch({ type: "undone" });
  if (!button.isConnected) statusLine(toolForm.form).focus();
}

/** @param {any} event */
function clicked(event) {
  const button = event.target.closest?.("button,input");
  const toolForm = watched.get(button?.form);
  if (!toolForm) return;
  if (button.matches(".webmcp-undo")) return undo(toolForm, button);
  if (!/submit|image/.test(button.type)) return;
  if (event.isTrusted || keyOf(event)) admitPress(toolForm, event, pressBehind(event));
  // The key that brought the focus to the button is not behind a script's later click on it.
  else if (button.matches(":focus")) pressBehind(event);
}

/** @param {SubmitEvent} event */
function submitted(event) {
  const toolForm = watched.get(event.target);
  if (!toolForm || toolForm.tookSubmit(event)) return;
  const key = isGuarded(toolForm.state) && keyBehind(event);
  if (!key || admitPress(toolForm, event, key)) toolForm.submitted(event);
  else toolForm.caller?.hold(event);
}

/** @param {KeyboardEvent} event */
function keyPressed(event) {
  // Themes take letters typed on a button, a radio or a select for their shortcuts.
  if (event.key?.length === 1) event.stopPropagation();
  // A held Enter would submit again and again.
  const isLineBreak = event.target instanceof HTMLTextAreaElement;
  if (event.repeat && event.key === "Enter" && !isLineBreak) event.preventDefault();
}

/** After Back, the browser fills in what that visit left in the controls. The draft may be newer, and wins. */
const isRestoredByBrowser = () =>
  /** @type {any} */ (performance.getEntriesByType("navigation")[0])?.type === "back_forward" && isLasting();

/** @param {PageTransitionEvent} event */
function pageShown({ persisted }) {
  // The newest draft is loaded at once, before any reply that arrived while the page was in the cache.
  if (persisted) for (const toolForm of watched.values()) toolForm.comeBack();
  // A browser may restore or empty controls after this event, so they are checked again in the next task.
  setTimeout(() => {
    for (const toolForm of watched.values()) {
      if (persisted || isRestoredByBrowser()) toolForm.comeBack();
      else toolForm.takeEdits();
    }
  });
}

/** @type {(toolForm: Watched) => void} */
function start(toolForm) {
  const { form } = toolForm;
  const texts = read(fieldControlsOf(form));
  const early = pick(texts, differing(texts, read(copiesOf(form))));
  const isFilledByCall = isCalled(form) && !autosubmits(form);
  const focused = `${document.activeElement?.getAttribute("name")}`;
  // A screen reader announces only changes to a status line that was already there.
  statusLine(form);
  form.addEventListener("keydown", keyPressed);
  watched.set(form, toolForm);
  offerCalls(form, () => toolForm);
  if (isFilledByCall) toolForm.start(pick(early, toolForm.state.traits.shared));
  else
    toolForm.start(isRestoredByBrowser() ? pick(early, [focused, ...toolForm.state.traits.shared]) : early);
  if (isFilledByCall) toolForm.calledEarly(early);
}

/**
 * @param {string} selector
 * @param {(form: HTMLFormElement) => Watched | undefined} create may decline a form, which is offered again later
 * @returns {() => void} which looks for forms at once, and not only when the page changes
 */
export function watchForms(selector, create) {
  on("click", clicked);
  on("submit", submitted);
  on("input", ({ target }) => ownerOf(target)?.noteEdit(target.name));
  // A radio that an agent passes unchanged fires this alone.
  on("change", ({ target }) => target.type === "radio" && ownerOf(target)?.noteEdit(target.name));
  // Heard in the bubbling phase, since a site's listener may prevent the reset.
  addEventListener("reset", (event) => event.defaultPrevented || watched.get(event.target)?.wasReset());
  addEventListener("pageshow", pageShown);
  addEventListener("pagehide", () => {
    for (const toolForm of watched.values()) toolForm.dispatch({ type: "left" });
  });
  document.addEventListener("visibilitychange", () => {
    for (const toolForm of watched.values()) toolForm.dispatch({ type: "resumed" });
  });

  function syncWithPage() {
    for (const [form, toolForm] of watched) {
      if (form.isConnected) continue;
      watched.delete(form);
      toolForm.dispatch({ type: "left" });
    }
    for (const form of /** @type {NodeListOf<HTMLFormElement>} */ (document.querySelectorAll(selector))) {
      const toolForm = watched.has(form) ? undefined : create(form);
      if (toolForm) start(toolForm);
    }
  }
  new MutationObserver(syncWithPage).observe(document, { childList: true, subtree: true });
  syncWithPage();
  return syncWithPage;
}
