// One generated form at work: the submission that is under way, be it a person's or an agent's.

import { dropLingering, keepVisible, restoreDefaults } from "./defaults.js";
import { faultsOf, Invalid, labelOf, markFaults, valuesOf } from "./fields.js";
import { activate, conclude, load, say, show } from "./page.js";
import { askForReview } from "./reveal.js";
import { reviewControls } from "./review.js";

/** @import {Fault, Values} from "./fields.js" */

/**
 * @typedef {object} Answer
 * @property {string} text what the agent gets
 * @property {Node} [view] what the person sees
 * @property {string} [summary] what the status line says
 *
 * @typedef {{form: HTMLFormElement, signal: AbortSignal, agentInvoked: boolean}} Context
 *
 * @typedef {object} Behavior what a behavior's module makes of a form and its settings
 * @property {(values: Values, context: Context) => Answer | Promise<Answer>} [answer] none for a plain form
 * @property {typeof import("./observe.js").observe} [observe] for a plain form
 * @property {(session: Session) => void} [answerLive] where `live` is allowed
 * @property {(values: Values) => Fault[] | Promise<Fault[]>} [validate]
 */

// Timers are slowed in a background tab, where agents often work.
const nextTask = () => window.scheduler?.yield() ?? new Promise((resolve) => setTimeout(resolve));

class Call {
  aborter = new AbortController();
  /** Whether the person, or autosubmit, has let it go ahead. */
  confirmed = false;
  /** Whether the browser has been given `answer`. */
  attached = false;
  over = false;
  /** @type {(text: string) => void} */
  resolve = () => {};
  /** Never settled for a call that was replaced: Chromium would pass the answer to its successor. */
  answer = new Promise((resolve) => {
    this.resolve = resolve;
  });

  /** @param {boolean} agentInvoked */
  constructor(agentInvoked) {
    this.agentInvoked = agentInvoked;
  }
}

export class Session {
  /** @type {Call | undefined} */
  call;
  /** @type {ReturnType<typeof reviewControls> | undefined} */
  #review;
  #handingOver = false;
  /** @type {Behavior["observe"]} Set once a plain form's script has loaded. */
  #observe;
  /** @type {AbortController | undefined} Of the submission that was last handed over. */
  #observed;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.button = /** @type {HTMLButtonElement} */ (form.querySelector(".webmcp-actions > button"));
    this.result = /** @type {HTMLElement} */ (form.querySelector(".webmcp-result"));
    const kind = form.getAttribute("data-webmcp-behavior");
    this.isPlain = kind === "plain";
    this.settings = JSON.parse(form.getAttribute("data-webmcp-settings") ?? "");
    this.behavior = this.#load([kind, this.settings.evaluator]);
    this.behavior.then(
      ({ answerLive }) => this.settings.live && answerLive?.(this),
      () => {}, // Each submission reports it.
    );
  }

  /** @param {string[]} scripts the behavior's, and the evaluator's if the form has templates */
  async #load(scripts) {
    const [prepare, evaluate] = await Promise.all(scripts.map((name) => name && load(name)));
    /** @type {Behavior} */
    const behavior = await prepare(this.form, this.settings, evaluate);
    this.#observe = behavior.observe;
    return { ...behavior, evaluate };
  }

  /** The form's values, if they keep every rule. Throws `Invalid` if not. */
  async validValues() {
    const values = valuesOf(this.form);
    let faults = faultsOf(this.form);
    if (!faults.length) {
      const { evaluate, validate } = await this.behavior;
      faults =
        this.settings.checks?.filter((/** @type {{tree: unknown}} */ check) =>
          evaluate(check.tree, values),
        ) ?? [];
      if (!faults.length) faults = (await validate?.(values)) ?? [];
    }
    if (faults.length) throw new Invalid(faults);
    return values;
  }

  cancelled() {
    this.abandon();
    dropLingering(this.form);
  }

  /** @param {SubmitEvent} event */
  submitted(event) {
    const agent = Boolean(event.agentInvoked);
    if (this.#handingOver) return this.#handOver(event);
    // A review's call began at `toolactivated`. One that is over only delivers its answer, even if the
    // browser has dropped it without a word: that submission must never pass for the person's own.
    const call = this.call && (this.call.over || (agent && this.#review)) ? this.call : this.begin(agent);
    if (this.#observe && !call.over && !this.settings.checks && !faultsOf(this.form).length) {
      return this.#handOver(event);
    }
    event.preventDefault();
    // The site's own listeners must not see what is invalid or declined.
    if (this.isPlain || call.over) event.stopImmediatePropagation();
    if (agent) {
      event.respondWith(call.answer);
      call.attached = true;
    }
    if (!call.over && !call.confirmed) this.proceed(call);
  }

  /** @param {boolean} agentInvoked */
  begin(agentInvoked) {
    this.abandon();
    this.call = new Call(agentInvoked);
    markFaults(this.form, []);
    if (agentInvoked) {
      this.result.replaceChildren();
      restoreDefaults(this.form);
      keepVisible(this.form);
      activate(this.form);
    }
    return this.call;
  }

  /** Lets go of the unfinished call, if any, without answering it. */
  abandon() {
    if (!this.call?.over) this.call?.aborter.abort();
    this.call = undefined;
    this.#observed?.abort();
    this.button.ariaDisabled = null;
    for (const part of Object.values(this.#review ?? {})) part.remove();
    this.#review = undefined;
  }

  /** An agent has filled in a form that waits for the person. */
  async review() {
    if (this.#review && !this.#review.marker.matches(":tool-submit-active")) return;
    const call = this.begin(true);
    this.#review = reviewControls(this.button, () => {
      this.#finish(call, true, { text: "Error: the person declined", summary: say("declined") });
      this.button.focus();
    });
    try {
      await this.validValues();
    } catch (error) {
      return call.confirmed || this.#fail(call, error);
    }
    if (call !== this.call || call.confirmed) return;
    this.button.after(this.#review.decline);
    askForReview(this.form);
    this.button.focus();
  }

  /** @param {Call} call */
  async proceed(call) {
    const { form } = this;
    const reviewed = this.#review;
    call.confirmed = true;
    this.button.ariaDisabled = "true";
    show(form, "busy");
    if (reviewed) keepVisible(form);
    let valid = false;
    try {
      // During `submit` a form cannot submit again, and the browser is not yet listening for the answer.
      const values = await this.validValues().finally(nextTask);
      const { answer } = await this.behavior;
      if (call !== this.call) return;
      valid = true;
      reviewed?.decline.remove();
      markFaults(form, []);
      if (!answer) return this.#resubmit();
      const { agentInvoked, aborter } = call;
      this.#finish(call, false, await answer(values, { form, signal: aborter.signal, agentInvoked }));
    } catch (error) {
      if (call !== this.call) return;
      if (!(reviewed && !valid && error instanceof Invalid)) return this.#fail(call, error);
      // The person's own edit is at fault, so the call goes on waiting for them.
      call.confirmed = false;
      this.button.ariaDisabled = null;
      this.button.after(reviewed.decline);
      show(form, "review", this.#showFaults(error, true));
    }
  }

  /** Submits a plain form that has been found valid. */
  #resubmit() {
    this.#handingOver = true;
    this.form.requestSubmit(this.button);
    this.#handingOver = false;
  }

  /**
   * Leaves a plain form's submission to the browser and the site's scripts.
   * @param {SubmitEvent} event
   */
  #handOver(event) {
    if (event.agentInvoked) keepVisible(this.form);
    this.abandon();
    markFaults(this.form, []);
    this.#observed = new AbortController();
    this.#observe?.(event, this.form, this.#observed.signal);
    setTimeout(() => this.call || dropLingering(this.form));
  }

  /**
   * @param {Invalid} invalid
   * @param {boolean} focus
   * @returns {string} the status line
   */
  #showFaults({ faults }, focus) {
    markFaults(this.form, faults);
    if (focus) /** @type {HTMLElement | null} */ (this.form.querySelector("[aria-invalid]"))?.focus();
    const named = faults.map(({ field, message }) => labelOf(this.form, field) ?? `${field} (${message})`);
    return say("invalid", { fields: [...new Set(named)].join(", ") });
  }

  /**
   * @param {Call} call
   * @param {unknown} error
   */
  #fail(call, error) {
    if (call !== this.call) return;
    const message = error instanceof Error ? error.message : String(error);
    const invalid = error instanceof Invalid;
    const summary = invalid ? this.#showFaults(error, !call.agentInvoked) : `${say("error")} ${message}`;
    this.#finish(call, true, { text: invalid ? message : `Error: ${message}`, summary });
  }

  /**
   * @param {Call} call
   * @param {boolean} failed
   * @param {Answer} answer
   */
  #finish(call, failed, { text, view, summary }) {
    if (call !== this.call) return;
    call.over = true;
    // An answer needs a `submit` event to travel by. `over` keeps this one from going ahead.
    if (call.agentInvoked && !call.attached) this.form.requestSubmit(this.button);
    this.abandon();
    dropLingering(this.form);
    this.result.replaceChildren(view ?? "");
    call.resolve(text);
    // After the browser has the answer, so that a listener may reset the form.
    call.answer.then(() => conclude(this.form, failed, text, summary));
  }
}
