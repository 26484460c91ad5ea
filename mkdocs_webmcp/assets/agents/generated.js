// An agent's call to a generated form.

import { answerFor } from "../core/answer.js";
import { refusal } from "../core/messages.js";
import { controlsOf, same } from "../form/controls.js";
import { element, nextTask, say } from "../form/page.js";
import { autosubmits, show } from "../form/state.js";
import { Submission } from "../form/submission.js";
import { pointToAnswer } from "../views/notice.js";
import { activate, attend } from "./calls.js";
import { hold } from "./consent.js";
import { Cover } from "./cover.js";
import { observe } from "./observe.js";
import { withProvenance } from "./provenance.js";
import { askForReview, withdrawReview } from "./review.js";
import { dropLingering, keepVisible, restoreDefaults } from "./separation.js";

/** @import {Answer, Values} from "../core/types.js" */
/** @import {Session} from "../form/session.js" */
/** @typedef {ReturnType<typeof attendGenerated>} Attendant */

/**
 * Chromium cuts a number to six digits unless it is a 32-bit integer. This finds what looks so cut.
 * @param {HTMLFormElement} form
 * @param {string[]} passed
 */
const roundedIn = (form, passed) =>
  controlsOf(form, "[type=number]").filter(
    ({ name, value }) =>
      passed.includes(name) && /e\+|^-?(0\.0*[1-9]\d{5}|(?=[\d.]{7}($|e))[1-9]\d*\.\d+(e.*)?)$/.test(value),
  );

class Call extends Submission {
  agentInvoked = true;
  /** Whether the browser has been given `answer`. */
  attached = false;
  /** @type {HTMLElement | undefined} The Decline button, which exists while the call waits for review. */
  decline;
  /** Never settled for a call that was replaced: Chromium would pass the answer to its successor. */
  answer = new Promise((resolve) => {
    this.deliver = (/** @type {string} */ text) => {
      resolve(text);
      return nextTask();
    };
  });

  /**
   * @param {Session} session
   * @param {Cover} cover
   */
  constructor(session, cover) {
    super(session);
    const { form } = session;
    this.cover = cover;
    session.draw();
    restoreDefaults(form, session.draft.pending);
    const passed = cover.called();
    this.rounded = session.claim ? [] : roundedIn(form, passed).map(({ name }) => name);
    this.taken = this.fromPerson();
    // Chromium tells of no select that is passed unchanged, so there each counts as passed:
    // a refusal does less harm than a guess.
    const unknown = session.claim ? [] : controlsOf(form, "select").map(({ name }) => name);
    /** @type {import("../core/types.js").Turn | undefined} Cleared once the conditions have been applied. */
    this.turn = { passed: [...passed, ...unknown], kept: [...cover.fromPerson(), ...session.draft.secrets] };
    keepVisible(form);
    activate(form);
  }

  /** @returns {Values} */
  fromPerson() {
    const names = this.cover.fromPerson();
    return Object.fromEntries(Object.entries(this.session.values()).filter(([name]) => names.includes(name)));
  }

  /** @param {Values} values */
  async objection(values) {
    if (this.rounded.length)
      return answerFor(refusal(this.rounded.map((field) => ({ field, message: say("rounded") }))));
    const { turn } = this;
    this.turn = undefined;
    const given = { ...values };
    const objection = await this.session.objection(values, turn);
    // A value of the person's that a condition has set aside is not in the call.
    this.taken = Object.fromEntries(
      Object.entries(this.taken).filter(([name]) => same(given[name], values[name])),
    );
    return objection;
  }

  async review() {
    const { form, button } = this.session;
    this.decline = element("button", { type: "button", className: "webmcp-decline" }, say("decline"));
    this.decline.onclick = () => {
      this.taken = {};
      this.session.showProblems([]);
      this.#withdraw({ status: "error", text: "Error: the person declined" }, say("declined"));
      this.cover.putBack();
    };
    hold(form, document.activeElement);
    const objection = await this.objection(this.session.values());
    if (!this.isCurrent || this.confirmed) return;
    if (objection) {
      // Nobody asked the person, so a call that is no good leaves their own text in place.
      const isCovered = this.cover.hidesTyping;
      this.#withdraw(objection, isCovered && objection.problems ? say("undone") : undefined);
      return isCovered && this.cover.putBack(true);
    }
    button.after(this.decline);
    askForReview(form, this.warning);
  }

  /** @type {(answer: Answer, said?: string) => void} */
  #withdraw(answer, said) {
    const { form } = this.session;
    const hadFocus = this.decline?.matches(":focus");
    this.finish(answer, said);
    withdrawReview(form, hadFocus);
  }

  async proceed() {
    if (this.decline) {
      this.taken = this.fromPerson();
      keepVisible(this.session.form);
    }
    await super.proceed();
  }

  accept() {
    this.decline?.remove();
  }

  /** @param {Answer} answer */
  refuse(answer) {
    const { form, button } = this.session;
    if (!this.decline || !answer.problems || this.rounded.length) return super.refuse(answer);
    // The person's own edit caused the error, so the call goes on waiting for them.
    this.confirmed = false;
    button.ariaDisabled = null;
    button.after(this.decline);
    show(form, "review", this.session.showProblems(answer.problems, true));
  }

  release() {
    super.release();
    this.decline?.remove();
    this.session.form.querySelector(".webmcp-marker")?.remove();
  }

  /** @type {Submission["finish"]} */
  async finish(answer, said) {
    const { form, button } = this.session;
    this.over = true;
    // An answer needs a `submit` event to travel by. `over` keeps this one from going ahead.
    if (!this.attached) form.requestSubmit(button);
    const finished = super.finish({ ...answer, text: withProvenance(answer.text, this.taken) }, said);
    dropLingering(form);
    this.cover.ended();
    await finished;
    pointToAnswer(form);
  }
}

/** @param {Session} session */
export function attendGenerated(session) {
  const { form } = session;
  const cover = new Cover(session.draft);
  let observed = new AbortController();

  function begin() {
    observed.abort();
    return new Call(session, cover);
  }

  /**
   * Leaves a plain form's submission to the browser and the site's scripts.
   * @type {(event: SubmitEvent, call: Call) => void}
   */
  function handOver(event, call) {
    const taken = call.decline && !call.confirmed ? call.fromPerson() : call.taken;
    keepVisible(form);
    session.abandon();
    session.showProblems([]);
    cover.ended();
    observed = new AbortController();
    observe(event, form, observed.signal, (answer) => {
      if (!Object.keys(taken).length) return answer;
      return withProvenance(typeof answer === "string" ? answer : JSON.stringify(answer ?? null), taken);
    });
    setTimeout(() => session.current || dropLingering(form));
  }

  session.forAgent = (event) => {
    const open = session.current instanceof Call ? session.current : undefined;
    // A call that is over only delivers its answer, even if the browser has dropped it without a word:
    // that submission must never pass for the person's own.
    if (!event.agentInvoked && !open?.over) return false;
    const call = open && (open.over || open.decline || session.isResubmitting) ? open : begin();
    if (!call.over && !call.rounded.length && session.isReadyToGo) {
      handOver(event, call);
      return true;
    }
    event.preventDefault();
    // The site's own listeners must not see what is invalid or declined.
    if (session.spec.behavior === "plain" || call.over) event.stopImmediatePropagation();
    if (event.agentInvoked) event.respondWith(call.answer);
    call.attached = true;
    if (!call.over && !call.confirmed) call.proceed();
    return true;
  };

  form.addEventListener("reset", () => {
    observed.abort();
    restoreDefaults(form);
  });
  form.addEventListener("webmcp:cancel", () => observed.abort());

  const attendant = attend(form, session, cover, () => begin().review());
  return {
    ...attendant,
    cancelled() {
      dropLingering(form);
      attendant.cancelled();
    },
    /**
     * Takes up a call that was held while this script loaded.
     * @param {() => void} refill
     * @param {boolean} isOpen
     */
    resume(refill, isOpen) {
      if (!isOpen) {
        activate(form);
        attendant.cancelled();
        return new Promise(() => {});
      }
      refill();
      const call = begin();
      call.attached = autosubmits(form);
      if (call.attached) call.proceed();
      else call.review();
      return call.answer;
    },
  };
}
