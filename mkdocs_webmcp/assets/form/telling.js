// Tells the person of an outcome that they cannot see where they are.

import { nameOf } from "../page/agent.js";
import { element, say } from "../page/page.js";
import { isRefusalOutdated, outcomeOf } from "../state/display.js";
import { notify, showButton } from "./notice.js";
import { statusLine, wordingOf } from "./render.js";
import { bringIntoView, followOutcome, isInSight } from "./reveal.js";

/** @import {Answer} from "../core/types.js" */
/** @import {ToolForm} from "./tool-form.js" */

/** @type {(form: HTMLFormElement) => string} */
export function titleOf(form) {
  const words = nameOf(form).replace(/[-_.]+/g, " ");
  return form.getAttribute("tooltitle") || words[0].toUpperCase() + words.slice(1);
}

/** @type {(form: HTMLFormElement, first?: () => void) => HTMLElement} */
const showStatus = (form, first) =>
  showButton(() => {
    first?.();
    bringIntoView(form, true);
    form.querySelector(".webmcp-result")?.scrollIntoView({ block: "nearest", behavior: "instant" });
    statusLine(form).focus();
  });

/** @type {(form: HTMLFormElement, href: string) => HTMLElement} */
const openLink = (form, href) =>
  element("a", { href, target: form.getAttribute("target") ?? "", title: href }, say("open"));

/** @type {(form: HTMLFormElement, opens?: string, opening?: string) => void} Does nothing if the status line is in sight. */
export function pointToStatus(form, opens, opening = say("used", { title: titleOf(form) })) {
  if (!form.isConnected || isInSight(statusLine(form))) return;
  const text = `${opening} ${statusLine(form).textContent}`;
  notify({ form, kind: "call", text, actions: [opens ? openLink(form, opens) : showStatus(form)] });
}

/** @type {(toolForm: ToolForm, answer: Answer, opening: string) => void} */
function tellInNotice({ form, href }, answer, opening) {
  const wording = wordingOf(form);
  // No field shows these problems, so the notice has their messages.
  const reasons = answer.problems?.map(({ field, message }) =>
    field ? `${wording.labelOf(field) ?? field}: ${message}` : message,
  );
  const text = [opening, ...(reasons ? [say("error"), ...reasons] : [outcomeOf(answer, wording)])].join(" ");
  const actions = form.isConnected ? [] : [element("a", { href }, say("show"))];
  notify({ form, kind: "outcome", text, actions, staysOpen: true });
}

/** @type {(toolForm: ToolForm, answer: Answer, isShown: boolean) => void} Tells the person the outcome of their own submission. */
export function tellOfSubmission(toolForm, answer, isShown) {
  const { form, state } = toolForm;
  const title = titleOf(form);
  const { hasEffect, isLive } = state.traits;
  if (form.isConnected && isShown && !isRefusalOutdated(state)) {
    if (!answer.problems) followOutcome(form);
    if (hasEffect || !(isLive || answer.problems)) pointToStatus(form, undefined, `${title}:`);
  } else if (hasEffect)
    tellInNotice(toolForm, answer, form.isConnected ? say("earlier", { title }) : `${title}:`);
}

/** @type {(toolForm: ToolForm, answer: Answer, wasShown: boolean) => void} */
export function tellOfCall(toolForm, answer, wasShown) {
  const { form, state } = toolForm;
  const opening = say("used", { title: titleOf(form) });
  if (!form.isConnected) return void (state.traits.hasEffect && tellInNotice(toolForm, answer, opening));
  // A call that lacks only a private value has gone to its review.
  if (state.call?.phase === "review") return;
  if (wasShown && state.traits.hasEffect && isRefusalOutdated(state))
    return tellInNotice(toolForm, answer, opening);
  // The agent has been told to ask the person for this value.
  if (wasShown && answer.problems?.some(({ field }) => state.traits.shared.includes(field))) {
    bringIntoView(form);
    const lacking = form.querySelector(".webmcp-field:has([aria-invalid])");
    if (lacking instanceof HTMLElement) bringIntoView(lacking);
  }
  if (wasShown) return pointToStatus(form, answer.opens);
  // A call that was refused before its review has left nothing to show.
  const show = state.call ? [showStatus(form, () => toolForm.dispatch({ type: "shown" }))] : [];
  const text = `${opening} ${outcomeOf(answer, wordingOf(form))}`;
  notify({
    form,
    kind: "call",
    text,
    actions: answer.opens ? [...show, openLink(form, answer.opens)] : show,
    staysOpen: true,
  });
}
