// Shows people, and tells scripts, what an agent is doing with a hand-written form. It never takes the form over.

import { refusal } from "../core/base/messages.js";
import { censorReply } from "../core/privacy/masking.js";
import { pointToStatus } from "../form/telling.js";
import { newId, ToolForm } from "../form/tool-form.js";
import { nameOf } from "../page/agent.js";
import { autosubmits, controlsOf, is, submitButtons } from "../page/controls.js";
import { editedInReview } from "../state/calling.js";
import { isInReview, isOpen } from "../state/sides.js";
import { callerInBrowser, takeDeclarativeCalls } from "./declarative.js";
import { fillIn } from "./filling.js";
import { observe } from "./observe.js";
import { isReadByBrowser, register } from "./registration.js";
import { askForReview, followReview } from "./review.js";
import { watchForms } from "./watch.js";

/** @import {Caller} from "../form/tool-form.js" */
/** @import {Event, State, Texts} from "../state/types.js" */

class HandWrittenForm extends ToolForm {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    const hasEffect = is(
      form,
      ":is([data-webmcp-effect],[method=post i]):not([data-webmcp-effect=read-only i])",
    );
    super(form, { optional: [], isNative: true, hasEffect, asksTwice: false, isLive: false });
  }

  /** @param {Texts} typed */
  start(typed) {
    this.form.setAttribute("data-webmcp-name", nameOf(this.form));
    super.start(typed);
    if (!isReadByBrowser(this.form)) register(this);
  }

  /** @type {(before: State, event?: Event) => void} */
  render(before, event) {
    super.render(before, event);
    followReview(
      this,
      before,
      submitButtons(this.form).some((button) => button.matches(":focus")),
    );
  }

  /** @param {SubmitEvent} event */
  submitted(event) {
    if (event.agentInvoked && autosubmits(this.form))
      return this.#observe(event, this.#take(callerInBrowser(this)));
    this.takeEdits();
    const id = newId();
    const isConfirmed = isInReview(this.state);
    this.dispatch({ type: "submitted", id });
    if (isConfirmed) this.#observe(event, id);
    else this.dispatch({ type: "handedOver", id });
  }

  /** @type {(event: SubmitEvent, id: string) => void} The site's answer may repeat a secret that the person typed. */
  #observe(event, id) {
    const { call, traits } = this.state;
    const typed = traits.secrets.filter(
      (name) => call?.edited.includes(name) || !call?.fromAgent.includes(name),
    );
    const secrets = typed.flatMap((name) => call?.values[name] ?? []).filter(Boolean);
    /** @param {unknown} answer */
    const masked = (answer) =>
      censorReply(typeof answer === "string" ? answer : JSON.stringify(answer ?? null), secrets);
    observe(this, event, id, secrets.length ? masked : undefined);
  }

  /** A field that the call leaves out keeps what is on show, so all the form's values are the call's. */
  #take(/** @type {Caller} */ caller, texts = this.takeFilling().texts) {
    const id = this.begin(caller, texts);
    if (!autosubmits(this.form)) askForReview(this, id);
    return id;
  }

  calledByBrowser() {
    this.#take(callerInBrowser(this));
  }

  /** @param {Texts} early */
  calledEarly(early) {
    this.#take(callerInBrowser(this), { ...this.state.traits.defaults, ...early });
  }

  /** @type {(input: Record<string, unknown>, caller: Caller) => void} */
  calledByScript(input, caller) {
    const { form } = this;
    const [button] = submitButtons(form);
    this.takeEdits();
    const edited = editedInReview(this.state);
    fillIn(
      controlsOf(form).filter(({ name }) => !edited.includes(name)),
      input,
    );
    if (!autosubmits(form)) return void this.#take(caller);
    const isChecked = !form.hasAttribute("novalidate") && !button?.hasAttribute("formnovalidate");
    const invalid = isChecked ? controlsOf(form, ":is(input,select,textarea):invalid") : [];
    const problems = invalid.map(({ name, validationMessage }) => ({
      field: name,
      message: validationMessage,
    }));
    if (problems.length) return this.#refuseFilled(caller, refusal(problems).message);
    const id = this.#take(caller);
    this.submitTo((event) => this.#observe(event, id), button);
  }

  /** @param {string} [text] */
  refuse(text) {
    // The browser validates a call only after it has filled it in.
    if (this.hasPendingEdits && !text) this.#refuseFilled(undefined, "Error: the browser refused the call");
    else super.refuse(text);
  }

  /** @type {(caller: Caller | undefined, text: string) => void} */
  #refuseFilled(caller, text) {
    const id = this.begin(caller, this.takeFilling().texts, { needsReview: true });
    this.dispatch({ type: "answered", id, answer: { status: "error", text } });
    this.emit("error", { error: text });
    pointToStatus(this.form);
  }

  wasReset() {
    this.dispatch({ type: "reset" });
    // A framework may have changed the defaults, to which the browser is about to return.
    setTimeout(() => isOpen(this.state.call) || this.takeEdits());
  }
}

export function runHandWrittenForms() {
  takeDeclarativeCalls();
  watchForms("form[toolname]:not([data-webmcp-behavior])", (form) => new HandWrittenForm(form));
}
