// Calls that arrive through `registerTool`. Each is made to look as it would coming from the browser itself.

import { wrongArguments } from "../core/arguments.js";
import { refusal } from "../core/messages.js";
import { controlsOf } from "../form/controls.js";
import { learn, say } from "../form/page.js";
import { autosubmits, stateOf } from "../form/state.js";
import { controlsNamed, fillIn } from "./filling.js";

/** @import {Attendant} from "./calls.js" */

/** @type {WeakMap<HTMLFormElement, (answer: unknown) => void>} For each form, the function that ends its open call. */
const open = new WeakMap();

/**
 * Nobody has answered, so the form is about to load a page. That would lose the answer, which goes first.
 * @type {(event: SubmitEvent, attendant: Attendant, settle: (answer: string) => void) => void}
 */
function answerThenLeave(event, { form, keeper }, settle) {
  const { submitter } = event;
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? "";
  const { origin, pathname } = new URL(action, document.baseURI);
  if (/dialog/i.test(`${submitter?.getAttribute("formmethod") ?? form.getAttribute("method")}`))
    return settle(say("done"));
  settle(say("navigating", { url: origin === "null" ? action : origin + pathname }));
  event.preventDefault();
  Object.assign(event, { isAnswered: true });
  setTimeout(() => {
    // The site's listeners have had their turn.
    keeper.claim = (again) => again.stopImmediatePropagation();
    HTMLFormElement.prototype.requestSubmit.call(form, submitter);
    keeper.claim = undefined;
  });
}

/** @type {(attendant: Attendant, settle: (answer: unknown) => void) => (event: SubmitEvent) => void} */
const claimFor = (attendant, settle) => (event) => {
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
    else if (canHold) answerThenLeave(event, attendant, settle);
    else settle(say("done"));
  };
  addEventListener("submit", (last) => last === event && afterListeners(true), dispatch);
  setTimeout(afterListeners); // A listener may have stopped the event on its way up.
};

/**
 * @param {Attendant} attendant
 * @param {any} input
 * @param {object} call
 * @param {import("../core/arguments.js").Schema} call.schema
 * @param {Record<string, string>} call.words
 * @param {AbortSignal} [call.signal] the agent's
 * @param {AbortSignal} call.leaving aborts when the form leaves the page
 */
export function takeImperativeCall(attendant, input, { schema, words, signal, leaving }) {
  learn(words);
  const { form, keeper } = attendant;
  const [button] = controlsOf(form, ":is(button,input):enabled").filter(({ type }) => type === "submit");
  const typeOf = (/** @type {string} */ name) => controlsNamed(form, name)[0]?.type;
  const problems = wrongArguments(schema, input === undefined ? {} : input, typeOf, say);
  if (signal?.aborted || leaving.aborted) return `Error: ${say("withdrawn")}`;
  if (problems.length || !(button || autosubmits(form))) {
    const text = problems.length ? refusal(problems).message : `Error: ${say("noButton")}`;
    if (!open.has(form)) attendant.refused(text);
    return text;
  }

  open.get(form)?.(`Error: ${say("replaced")}`);
  return new Promise((resolve) => {
    const listening = new AbortController();
    /** @param {unknown} answer */
    function settle(answer) {
      if (listening.signal.aborted) return;
      listening.abort();
      open.delete(form);
      keeper.claim = undefined;
      form.removeAttribute("data-webmcp-called");
      resolve(answer);
    }
    /** @type {(target: EventTarget | undefined, type: string, heard: () => void) => void} */
    const on = (target, type, heard) => target?.addEventListener(type, heard, listening);
    const withdraw = () => settle(`Error: ${say("withdrawn")}`);

    open.set(form, settle);
    keeper.claim = claimFor(attendant, settle);
    form.setAttribute("data-webmcp-called", "");
    on(signal, "abort", () => {
      withdraw();
      attendant.cancelled();
    });
    // What is being sent still has its answer coming, and so has a form that resets itself as it answers.
    on(leaving, "abort", () => stateOf(form) === "review" && withdraw());
    on(form, "reset", () => {
      keeper.claim = undefined;
      setTimeout(withdraw);
    });

    for (const [name, value] of Object.entries(input ?? {}).filter(([, given]) => given !== undefined)) {
      fillIn(form, name, value);
      keeper.draft.pending.add(name);
    }
    if (!autosubmits(form)) return attendant.review();
    const isChecked = !form.hasAttribute("novalidate") && !button?.hasAttribute("formnovalidate");
    const invalid = isChecked ? controlsOf(form, ":is(input,select,textarea):invalid") : [];
    if (!invalid.length) return HTMLFormElement.prototype.requestSubmit.call(form, button);
    const { message } = refusal(
      invalid.map(({ name, validationMessage }) => ({ field: name, message: validationMessage })),
    );
    settle(message);
    keeper.cancelled();
    attendant.refused(message);
  });
}
