// What the buttons in a generated form, and in its answer, do.

import { features } from "../core/features.js";
import { isBusy } from "../form/render.js";
import { isCalled } from "../page/agent.js";
import { autosubmits } from "../page/controls.js";
import { answerOf } from "../state/display.js";
import { isOpen } from "../state/sides.js";
import { omit, without } from "../state/texts.js";
import { listenToSubmits } from "./one-click.js";

/** @import {GeneratedForm} from "./generated.js" */
/** @typedef {(toolForm: GeneratedForm, pressed: HTMLElement, event: MouseEvent) => void | Promise<void>} Action */

/** @type {(code: Element) => string} Of a console session, only the commands: no prompts, and no output. */
function textToCopy(code) {
  if (!code.querySelector(".gp")) return `${code.textContent}`;
  const commands = /** @type {Element} */ (code.cloneNode(true));
  // Pygments' classes for a prompt and for output. NUL marks the lines that go.
  for (const prompt of commands.querySelectorAll(".gp")) prompt.remove();
  for (const output of commands.querySelectorAll(".go")) output.replaceWith("\0");
  const lines = `${commands.textContent}`.split("\n").filter((line) => !line.includes("\0"));
  return lines.join("\n").trim();
}

/** @type {(toolForm: GeneratedForm, pressed: HTMLElement) => Promise<void>} */
async function copy(toolForm, pressed) {
  const code = /** @type {Element} */ (pressed.closest(".webmcp-output")?.querySelector("pre"));
  const button = toolForm.answerArea.copyButtons.indexOf(pressed);
  const text = textToCopy(code);
  try {
    await toolForm.surroundings.copy(text);
    if (pressed.isConnected) toolForm.dispatch({ type: "remarked", remark: { keys: ["copied"], button } });
  } catch {
    toolForm.surroundings.offerText(code, text);
  }
}

/** @type {Action} */
function download({ state, surroundings }, pressed) {
  const part = /** @type {HTMLElement} */ (pressed.closest(".webmcp-output"));
  const view = answerOf(state)?.view;
  const fromServer = view?.kind === "file" ? view : view?.kind === "reply" ? view.download : undefined;
  const content = fromServer?.content ?? `${part.querySelector("pre")?.textContent}\n`;
  surroundings.save(`${part.dataset.file}`.replace(/.*[/\\]/s, ""), content);
}

/** @type {Action} All fields that the preset leaves out go back to their defaults. */
function preset(toolForm, { dataset }) {
  const { defaults, secrets, shared, optional } = toolForm.state.traits;
  const given = features.sharing.textsOfLink(
    toolForm,
    Object.fromEntries(JSON.parse(`${dataset.webmcpValues}`)),
  );
  const changes = { ...omit(defaults, [...secrets, ...shared]), ...given };
  const derived = toolForm.spec.fields.filter((field) => field.defaultFrom).map(({ name }) => name);
  toolForm.dispatch({
    type: "edited",
    changes,
    replacesAll: true,
    unset: without([...optional, ...derived], Object.keys(given)),
  });
}

/** @type {Action} */
function more(toolForm) {
  const tally = () => `${toolForm.answerArea.element.querySelector(".webmcp-more span")?.textContent}`;
  toolForm.dispatch({ type: "extended" });
  // The rows that came with the page have no data yet, so the next ones may come later.
  if (answerOf(toolForm.state)) toolForm.dispatch({ type: "announced", text: tally() });
}

/** @type {Record<string, Action>} By the value of `data-webmcp-do`. */
const ACTIONS = {
  copy,
  download,
  preset,
  reset: (toolForm) => toolForm.dispatch({ type: "resetByPerson" }),
  share: (toolForm) => features.sharing.copyLink(toolForm),
  sort: (toolForm, { dataset }, { shiftKey }) =>
    toolForm.dispatch({ type: "sorted", column: Number(dataset.webmcpColumn), isAdded: shiftKey }),
  more,
};

/** @type {(toolForm: GeneratedForm, event: MouseEvent) => void} */
function clicked(toolForm, event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const { form, state } = toolForm;
  const isSubmit = toolForm.button.contains(target);
  if (target.matches("input[aria-disabled]") || (isSubmit && (isBusy(state) || event.detail > 1)))
    return event.preventDefault();
  // Until Chromium's own call is answered, it would take the person's submission for another call.
  if (isSubmit && autosubmits(form) && isCalled(form) && state.call?.isShown === false) {
    event.preventDefault();
    return toolForm.dispatch({ type: "remarked", remark: { keys: ["active"] } });
  }
  if (target.matches(".webmcp-decline")) return toolForm.decline();
  const pressed = target.closest("[data-webmcp-do]");
  if (!(pressed instanceof HTMLElement)) return;
  toolForm.takeEdits();
  if (pressed.isConnected && !pressed.closest("[inert]"))
    ACTIONS[`${pressed.dataset.webmcpDo}`]?.(toolForm, pressed, event);
}

/**
 * A private control belongs to no form, so Enter in it does nothing by itself.
 * @type {(toolForm: GeneratedForm, event: KeyboardEvent) => void}
 */
function keyPressed(toolForm, { target, key, repeat, isComposing, timeStamp }) {
  const { form, state, button } = toolForm;
  if (
    !(target instanceof HTMLInputElement) ||
    target.form === form ||
    key !== "Enter" ||
    repeat ||
    isComposing
  )
    return;
  // Enter must neither confirm nor decline a call: the person may only have meant to finish typing the value.
  if (isOpen(state.call))
    toolForm.dispatch({ type: "ignored", press: { beganAt: timeStamp, isKey: true, repeats: false } });
  else button.click();
}

/** @param {GeneratedForm} toolForm */
export function listenToButtons(toolForm) {
  const { form, answerArea } = toolForm;
  form.addEventListener("click", (event) => clicked(toolForm, event));
  answerArea.table?.element.addEventListener("click", (event) => clicked(toolForm, event));
  form.addEventListener("keydown", (event) => keyPressed(toolForm, event));
  listenToSubmits(toolForm);
}
