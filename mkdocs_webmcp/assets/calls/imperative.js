// Calls that arrive through `registerTool`.

import { refusal } from "../core/base/messages.js";
import { isHuge, plainDigits } from "../core/base/numbers.js";
import { admits, withTextsParsed, wrongArguments } from "../core/fields/arguments.js";
import { readsForms } from "../page/agent.js";
import { autosubmits, controlsOf, submitButtons } from "../page/controls.js";
import { say } from "../page/page.js";
import { controlsNamed } from "./filling.js";

/** @import {Schema} from "../core/fields/arguments.js" */
/** @import {Problem, Values} from "../core/types.js" */
/** @import {Caller, ToolForm} from "../form/tool-form.js" */
/** @typedef {(problems: Problem[], input: Values) => Promise<Problem[]>} Explain */

/**
 * Nobody has answered, so the form is about to load a page. That would lose the answer, which goes first.
 * @type {(toolForm: ToolForm, event: SubmitEvent, settle: (answer: string) => void) => void}
 */
function answerThenLeave(toolForm, event, settle) {
  const { form } = toolForm;
  const { submitter } = event;
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const { origin, pathname } = new URL(action, document.baseURI);
  if (/dialog/i.test(`${submitter?.getAttribute("formmethod") ?? form.getAttribute("method")}`))
    return settle(say("done"));
  settle(say("navigating", { url: origin === "null" ? action : origin + pathname }));
  event.preventDefault();
  Object.assign(event, { isAnswered: true });
  // The site's listeners have had their turn.
  setTimeout(() => toolForm.submitTo((again) => again.stopImmediatePropagation(), submitter));
}

/**
 * Makes a native submission look as it would for a call from the browser itself.
 * @type {(toolForm: ToolForm, event: SubmitEvent, settle: (answer: unknown) => void) => void}
 */
function imitateBrowser(toolForm, event, settle) {
  let isTaken = false;
  Object.defineProperty(event, "agentInvoked", { value: true });
  event.respondWith = (answer) => {
    isTaken = true;
    Promise.resolve(answer).then(settle, (error) => settle(`Error: ${error?.message ?? error}`));
  };
  const dispatch = new AbortController();
  /** @param {boolean} canHold whether the event is still under way */
  const afterListeners = (canHold) => {
    if (dispatch.signal.aborted) return;
    dispatch.abort();
    if (isTaken) return;
    if (event.defaultPrevented) settle(`Error: ${say("unanswered")}`);
    else if (canHold) answerThenLeave(toolForm, event, settle);
    else settle(say("done"));
  };
  addEventListener("submit", (last) => last === event && afterListeners(true), dispatch);
  setTimeout(afterListeners); // A listener may have stopped the event on its way up.
}

/** @type {(toolForm: ToolForm, signal?: AbortSignal) => Caller} `signal` is the agent's. */
function callerByScript(toolForm, signal) {
  /** @type {(answer: unknown) => void} */
  let settle;
  const answer = new Promise((resolve) => {
    settle = resolve;
  });
  // A call that a newer one has overtaken is no longer the form's.
  const cancel = () =>
    toolForm.caller?.answer === answer ? toolForm.cancel() : settle(`Error: ${say("withdrawn")}`);
  let isClaimed = false;
  signal?.addEventListener("abort", cancel);
  return {
    answer,
    signal,
    canOverlap: true,
    hold() {},
    claim(event) {
      isClaimed = true;
      imitateBrowser(toolForm, event, settle);
    },
    end(ending, text) {
      signal?.removeEventListener("abort", cancel);
      if (!isClaimed || ending === "replaced") settle(text);
      // The site's script may reset the form just before it answers.
      else if (ending !== "answered") setTimeout(settle, 0, text);
    },
  };
}

/**
 * Chromium takes a number for a text. A call must not begin to fail because we have taken over from it.
 * @type {(input: any, schema: Schema) => unknown}
 */
function withNumbersAsText(input, { properties }) {
  if (!readsForms() || input?.constructor !== Object) return input;
  const entries = Object.entries(input).map(([name, value]) => {
    const takesOnlyText = properties[name]?.type === "string" && !admits(properties[name], "number");
    const isText = takesOnlyText && Number.isFinite(value) && !isHuge(value);
    return [name, isText ? plainDigits(value) : value];
  });
  return Object.fromEntries(entries);
}

/** @type {(schema: Schema, form: HTMLFormElement) => Schema} Only its control tells which format a parameter needs. */
function withControls({ properties }, form) {
  const controls = controlsOf(form);
  const entries = Object.entries(properties).map(([name, parameter]) => [
    name,
    { ...parameter, control: controlsNamed(controls, name)[0]?.type },
  ]);
  return { properties: Object.fromEntries(entries) };
}

/**
 * @param {import("./watch.js").Watched & {explain?: Explain, schema?: Schema}} toolForm
 * @param {Schema} schema
 * @param {unknown} given
 * @param {AbortSignal} [signal] the agent's
 */
export async function execute(toolForm, schema, given = {}, signal) {
  const { form } = toolForm;
  const parameters = toolForm.schema ?? withControls(schema, form);
  const input = withTextsParsed(parameters, withNumbersAsText(given, parameters));
  if (signal?.aborted || !form.isConnected) return `Error: ${say("withdrawn")}`;
  const problems = wrongArguments(parameters, input, say);
  if (problems.length || !(submitButtons(form).length || autosubmits(form))) {
    // A generated form knows which options its conditions leave. A hand-written one must not load that code.
    const explained = toolForm.explain ? await toolForm.explain(problems, input) : problems;
    const text = problems.length ? refusal(explained).message : `Error: ${say("noButton")}`;
    toolForm.refuse(text);
    return text;
  }
  const caller = callerByScript(toolForm, signal);
  toolForm.calledByScript(input, caller);
  return caller.answer;
}
