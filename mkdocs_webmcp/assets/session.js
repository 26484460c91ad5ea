// One generated form at work: the submission that is under way, be it a person's or an agent's.

import { hold } from "./consent.js";
import { editableIn, entriesOf } from "./controls.js";
import { dropLingering, keepVisible, restoreDefaults } from "./defaults.js";
import { same } from "./draft.js";
import { faultsOf, Invalid, labelOf, markFaults, valuesOf } from "./fields.js";
import { load } from "./loading.js";
import { activate, conclude, hasEffect, nextTask, plainly, say, show, stateOf } from "./page.js";
import { withProvenance } from "./provenance.js";
import { askForReview, pointToAnswer, tellAfterLeaving, withdrawReview } from "./reveal.js";
import { reviewControls } from "./review.js";

/** @import {Entries} from "./controls.js" */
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
 * @property {(session: Session) => () => void} [answerLive] where `live` is allowed
 * @property {(values: Values) => Fault[] | Promise<Fault[]>} [validate]
 * @property {import("./template.js").Evaluate} [evaluate]
 */

class Call {
  aborter = new AbortController();
  /** Whether the person, or autosubmit, has let it go ahead. */
  confirmed = false;
  /** Whether the browser has been given `answer`. */
  attached = false;
  over = false;
  /** @type {Entries | undefined} What it has set out to send, in a form that has an effect. */
  sending;
  /** @type {Values} The values that are the person's. */
  taken = {};
  /** What the person must know of the submission that this one cut off. */
  warning = "";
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
  /** @type {(() => void) | undefined} Brings a live answer up to date. */
  refresh;
  /** @type {ReturnType<typeof reviewControls> | undefined} */
  #review;
  #handingOver = false;
  /** @type {Behavior | undefined} Set once its scripts have loaded. */
  #behavior;
  /** @type {AbortController | undefined} Of the submission that was last handed over. */
  #observed;
  /** @type {Fault[]} Those on show. */
  #faults = [];
  /** @type {Entries | undefined} What was last sent with success. */
  #sent;
  #url = location.href;

  /**
   * @param {HTMLFormElement} form
   * @param {import("./draft.js").Draft} draft
   */
  constructor(form, draft) {
    this.form = form;
    this.draft = draft;
    this.button = /** @type {HTMLButtonElement} */ (form.querySelector(".webmcp-actions > button"));
    this.result = /** @type {HTMLElement} */ (form.querySelector(".webmcp-result"));
    this.kind = `${form.getAttribute("data-webmcp-behavior")}`;
    this.settings = JSON.parse(form.getAttribute("data-webmcp-settings") ?? "");
    draft.onEdit = (names) => this.#edited(names);
    this.#warmUp();
  }

  /** A live form says that its scripts did not load. Any other says so when it is submitted. */
  #warmUp() {
    this.behavior().catch((error) => {
      if (this.settings.live && !this.call) show(this.form, "error", plainly(error));
    });
  }

  async behavior() {
    if (!this.#behavior) {
      const scripts = [this.kind, this.settings.evaluator];
      const [prepare, evaluate] = await Promise.all(scripts.map((name) => name && load(name)));
      const prepared = await prepare(this.form, this.settings, evaluate);
      this.#behavior ??= /** @type {Behavior} */ ({ ...prepared, evaluate });
      if (this.settings.live) this.refresh ??= this.#behavior.answerLive?.(this);
    }
    return this.#behavior;
  }

  /** The form's values, if they keep every rule. Throws `Invalid` if not. */
  async validValues() {
    const values = valuesOf(this.form);
    let faults = faultsOf(this.form);
    if (!faults.length) {
      const { evaluate, validate } = await this.behavior();
      /** @type {unknown[]} A check may rely on another, and so fail where that one has a message. */
      const errors = [];
      faults = (this.settings.checks ?? []).filter((/** @type {Fault} */ check) => {
        try {
          return evaluate?.(check.tree, values);
        } catch (error) {
          return !errors.push(error);
        }
      });
      if (errors.length && !faults.length) throw errors[0];
      if (!faults.length) faults = (await validate?.(values)) ?? [];
    }
    if (faults.length) throw new Invalid(faults);
    return values;
  }

  /**
   * Takes away whatever an edit has made untrue.
   * @param {string[]} names
   */
  #edited(names) {
    const { form, call } = this;
    const hadFaults = this.#faults.length;
    // A rule across fields may have been met by a change to any of them.
    const remaining = this.showFaults(
      this.#faults.filter(({ field, tree }) => !tree && !names.includes(field)),
    );
    if (call) {
      if (hadFaults) show(form, "review", remaining || say("review"));
      return;
    }
    if (remaining) show(form, "error", remaining);
    // That a submission failed stays true, and the person may need to read why.
    else if (hadFaults || !/error|busy/.test(stateOf(form))) show(form, null);
    if (!this.settings.live) this.result.replaceChildren();
    else if (this.refresh) this.refresh();
    else this.#warmUp();
  }

  cancelled() {
    const isInDoubt = this.abandon();
    this.showFaults([]);
    dropLingering(this.form);
    setTimeout(() => this.refresh?.());
    return isInDoubt;
  }

  /** @param {SubmitEvent} event */
  submitted(event) {
    const agent = Boolean(event.agentInvoked);
    if (this.#handingOver) return this.#handOver(event);
    if (!agent && !this.call && this.#sent && same([...this.#sent], [...this.#entries()])) {
      event.preventDefault();
      this.#sent = undefined;
      hold(this.form);
      return show(this.form, null, say("alreadySent"));
    }
    // A review's call began at `toolactivated`. One that is over only delivers its answer, even if the
    // browser has dropped it without a word: that submission must never pass for the person's own.
    const call = this.call && (this.call.over || (agent && this.#review)) ? this.call : this.begin(agent);
    if (this.#behavior?.observe && !call.over && !this.settings.checks && !faultsOf(this.form).length) {
      return this.#handOver(event);
    }
    event.preventDefault();
    // The site's own listeners must not see what is invalid or declined.
    if (this.kind === "plain" || call.over) event.stopImmediatePropagation();
    if (agent) {
      event.respondWith(call.answer);
      call.attached = true;
    }
    if (!call.over && !call.confirmed) this.proceed(call);
  }

  #entries() {
    return entriesOf(editableIn(this.form));
  }

  #fromPerson() {
    const values = valuesOf(this.form);
    return Object.fromEntries(this.draft.fromPerson().map((name) => [name, values[name]]));
  }

  /** @param {boolean} agentInvoked */
  begin(agentInvoked) {
    const warning = this.abandon() ? `${say("interrupted")} ${say("unknown")}` : "";
    this.call = Object.assign(new Call(agentInvoked), { warning });
    this.showFaults([]);
    if (agentInvoked) {
      this.result.replaceChildren();
      restoreDefaults(this.form);
      this.draft.called();
      this.call.taken = this.#fromPerson();
      keepVisible(this.form);
      activate(this.form);
    }
    return this.call;
  }

  /** Lets go of the unfinished call, if any, without answering it. True if it may have had its effect. */
  abandon() {
    const { call } = this;
    const isInDoubt = call
      ? call.sending && !call.over
      : stateOf(this.form) === "busy" && hasEffect(this.form);
    if (!call?.over) call?.aborter.abort();
    this.call = undefined;
    this.#observed?.abort();
    this.button.ariaDisabled = null;
    for (const part of Object.values(this.#review ?? {})) part.remove();
    this.#review = undefined;
    return Boolean(isInDoubt);
  }

  /** An agent has filled in a form that waits for the person. */
  async review() {
    if (this.#review && !this.#review.marker.matches(":tool-submit-active")) return;
    const call = this.begin(true);
    hold(this.form, document.activeElement);
    this.#review = reviewControls(this.button, () => {
      call.taken = {};
      withdrawReview(this.form);
      this.#finish(call, true, { text: "Error: the person declined", summary: say("declined") });
      this.showFaults([]);
      this.draft.putBack();
    });
    try {
      await this.validValues();
    } catch (error) {
      if (call.confirmed || call !== this.call) return;
      // Nobody asked the person, so a call that is no good leaves their own text in place.
      const { isCovered } = this.draft;
      this.#fail(call, error, isCovered);
      withdrawReview(this.form);
      return isCovered && this.draft.putBack(true);
    }
    if (call !== this.call || call.confirmed) return;
    this.button.after(this.#review.decline);
    askForReview(this.form, call.warning);
  }

  /** @param {Call} call */
  async proceed(call) {
    const { form } = this;
    const reviewed = this.#review;
    const entries = this.#entries();
    call.confirmed = true;
    this.button.ariaDisabled = "true";
    show(form, "busy");
    if (reviewed) {
      call.taken = this.#fromPerson();
      keepVisible(form);
    }
    let valid = false;
    try {
      // During `submit` a form cannot submit again, and the browser is not yet listening for the answer.
      const values = await this.validValues().finally(nextTask);
      const { answer } = await this.behavior();
      if (call !== this.call) return;
      valid = true;
      reviewed?.decline.remove();
      this.showFaults([]);
      if (!answer) return this.#resubmit();
      if (hasEffect(form)) {
        call.sending = entries;
        this.draft.note(`${say("left")} ${say("unknown")}`);
      }
      const { agentInvoked, aborter } = call;
      this.#finish(call, false, await answer(values, { form, signal: aborter.signal, agentInvoked }));
    } catch (error) {
      if (call !== this.call) return;
      if (!(reviewed && !valid && error instanceof Invalid)) return this.#fail(call, error);
      // The person's own edit is at fault, so the call goes on waiting for them.
      call.confirmed = false;
      this.button.ariaDisabled = null;
      this.button.after(reviewed.decline);
      show(form, "review", this.showFaults(error.faults, true));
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
    const taken = this.#fromPerson();
    if (event.agentInvoked) keepVisible(this.form);
    this.abandon();
    this.showFaults([]);
    this.draft.ended();
    this.#observed = new AbortController();
    this.#behavior?.observe?.(event, this.form, this.#observed.signal, (answer) => {
      if (!Object.keys(taken).length) return answer;
      return withProvenance(typeof answer === "string" ? answer : JSON.stringify(answer ?? null), taken);
    });
    setTimeout(() => this.call || dropLingering(this.form));
  }

  /**
   * @param {Fault[]} faults
   * @param {boolean} [focus]
   * @returns {string} the status line
   */
  showFaults(faults, focus) {
    if (faults.length || this.#faults.length) markFaults(this.form, faults);
    this.#faults = faults;
    if (focus) /** @type {HTMLElement | null} */ (this.form.querySelector("[aria-invalid]"))?.focus();
    const labels = new Set(faults.map(({ field }) => labelOf(this.form, field)).filter(Boolean));
    const unplaced = faults.filter(({ field }) => !labelOf(this.form, field));
    return [
      ...unplaced.map(({ field, message }) => (field ? `${field}: ${message}` : message)),
      ...(labels.size ? [say("invalid", { fields: [...labels].join(", ") })] : []),
    ].join("\n");
  }

  /**
   * @param {Call} call
   * @param {any} error
   * @param {boolean} [isUndone] whether the values that were at fault are leaving the form
   */
  #fail(call, error, isUndone) {
    const invalid = error instanceof Invalid;
    let summary = `${say("error")} ${plainly(error)}`.trim();
    if (invalid) summary = isUndone ? say("undone") : this.showFaults(error.faults, !call.agentInvoked);
    this.#finish(call, true, {
      text: invalid ? error.message : `Error: ${error?.message ?? error}`,
      summary,
    });
  }

  /**
   * @param {Call} call
   * @param {boolean} failed
   * @param {Answer} answer
   */
  #finish(call, failed, answer) {
    if (call !== this.call) return;
    const { form, draft } = this;
    const text = withProvenance(answer.text, call.taken);
    const lines = [answer.summary ?? say(failed ? "error" : "done"), call.warning];
    call.over = true;
    // An answer needs a `submit` event to travel by. `over` keeps this one from going ahead.
    if (call.agentInvoked && !call.attached) form.requestSubmit(this.button);
    if (call.sending) draft.note(failed ? lines[0] : "");
    if (call.sending && !failed) {
      draft.sent(call.sending);
      if (!same([...call.sending], [...this.#entries()])) lines.push(say("changedSince"));
      // Doing again what can be undone is harmless, and so is a plain GET.
      const nature = form.getAttribute("data-webmcp-effect") ?? form.getAttribute("method");
      if (nature !== "reversible" && nature !== "get") this.#sent = call.sending;
    }
    this.abandon();
    dropLingering(form);
    draft.ended();
    this.result.replaceChildren(answer.view ?? "");
    call.resolve(text);
    // After the browser has the answer, so that a listener may reset the form.
    call.answer.then(() => {
      conclude(form, failed, text, lines.filter(Boolean).join(" "));
      if (call.sending && !form.isConnected) tellAfterLeaving(form, this.#url);
      else if (call.agentInvoked || (failed && call.sending)) pointToAnswer(form);
    });
  }
}
