// A form that was made from a block.

import { AnswerArea } from "../answers/render-answer.js";
import { callerInBrowser, markReview, roundedIn } from "../calls/declarative.js";
import { isReadByBrowser } from "../calls/registration.js";
import { followReview } from "../calls/review.js";
import { canBeMarked, markClean, unmark } from "../calls/separation.js";
import { isNested } from "../core/base/nested.js";
import { hasEffect, isNative } from "../core/behaviors.js";
import { features } from "../core/features.js";
import { textsOf } from "../core/fields/entries.js";
import { schemaOf } from "../core/fields/schema.js";
import { isOnlySentIfSet } from "../core/fields/spec.js";
import { gathered, held } from "../core/fields/values.js";
import { secretNames, textsWithoutSecrets } from "../core/privacy/secrets.js";
import { renderDecline, renderFields } from "../fields/render-fields.js";
import { renderFrame } from "../form/render.js";
import { newId, ToolForm } from "../form/tool-form.js";
import { asHeld, autosubmits, copiesOf, fieldControlsOf, read, write } from "../page/controls.js";
import { element, nextTask } from "../page/page.js";
import { canGiveWay } from "../state/calling.js";
import { editInOneField } from "../state/editing.js";
import { front, isInReview, isOpen, isUnderWay, sideOf } from "../state/sides.js";
import { differing, omit, pick } from "../state/texts.js";
import { listenToButtons } from "./buttons.js";
import { Live } from "./live.js";
import { submit } from "./submitting.js";

/** @import {Problem, Spec, Values} from "../core/types.js" */
/** @import {Caller} from "../form/tool-form.js" */
/** @import {Event, State, Texts} from "../state/types.js" */
/** @typedef {{isShown: boolean, isEarly?: boolean}} Arrival */

/** @param {Spec} spec */
const traitsOf = (spec) => ({
  optional: spec.fields.filter((field) => isOnlySentIfSet(spec, field)).map(({ name }) => name),
  secrets: secretNames(spec),
  isNative: isNative(spec),
  isLive: !!spec.live,
  hasEffect: hasEffect(spec),
  // Doing again what can be undone is harmless, and so is a plain GET.
  asksTwice:
    hasEffect(spec) && !isNative(spec) && !["reversible", "get"].includes(spec.effect ?? spec.fetch?.method),
});

/**
 * Chromium's own filling rounds numbers, strips line breaks, and does not say which fields a call has passed.
 * It crosses the answers of calls that overlap, as they may while a request or a file is awaited. And it matches
 * a pattern against a text of any length.
 * @param {Spec} spec
 */
const needsScript = ({ exact, fetch, hasDataFile, lookup, fields }) =>
  exact || fetch || hasDataFile || (lookup && !lookup.rows) || fields.some(({ longest }) => longest);

/**
 * Radios of one name that belong to no form are one group in the whole page. A private choice must be its form's own.
 * @param {HTMLFormElement} form
 */
function separateRadios(form) {
  const radios = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[type=radio][form]"));
  if (!radios.length) return;
  const owner = form.appendChild(element("form", { id: `webmcp-${newId()}`, hidden: true }));
  for (const radio of radios) radio.setAttribute("form", owner.id);
  // While the page was parsed, a later form's default took the tick away.
  const ticked = [...radios].filter(({ checked }) => checked).map(({ name }) => name);
  for (const radio of radios) if (!ticked.includes(radio.name)) radio.checked = radio.defaultChecked;
}

export class GeneratedForm extends ToolForm {
  /** @type {Map<string, AbortController>} The work for each submission, aborted once the state no longer has that submission under way. */
  abortable = new Map();
  dropsName = false;
  #live = new Live(this);

  /**
   * @param {HTMLFormElement} form
   * @param {import("./surroundings.js").Surroundings} surroundings
   */
  constructor(form, surroundings) {
    /** @type {Spec} */
    const spec = JSON.parse(`${form.getAttribute("data-webmcp-spec")}`);
    separateRadios(form);
    if (spec.schemas) features.schemas.dropPatterns(form);
    super(form, traitsOf(spec));
    this.spec = spec;
    this.surroundings = surroundings;
    this.host = surroundings.hostFor(form, spec);
    this.button = /** @type {HTMLButtonElement} */ (form.querySelector(".webmcp-actions > button"));
    this.answerArea = new AnswerArea(form, spec, this.host);
    this.nests = [
      ...(spec.fields.some(isNested) ? features.lists.nestsOf(this) : []),
      ...(spec.fields.some((field) => "editor" in field) ? features.editors.editorsOf(this) : []),
    ];
    this.reference = form.querySelector(".webmcp-reference") && new features.reference.Reference(this);
    const hasCredentials = spec.fetch && spec.fields.some((field) => field.private && field.kind !== "file");
    this.credentials = hasCredentials ? new features.requests.Credentials(this) : undefined;
    /** What a call is checked against. */
    this.schema = schemaOf(spec);
    form.setAttribute("novalidate", "");
    form.querySelector(".webmcp-late")?.remove();
    form.addEventListener("focusin", () => this.#changeOverIfInUse());
    form.addEventListener("formdata", ({ formData }) => this.#leaveOut(formData));
    listenToButtons(this);
    // Loaded now, so that the form still answers offline. A failure is reported when the handler is needed.
    if (spec.handler) this.host.handler().catch(() => {});
    if (spec.schemas) this.host.validator?.().catch(() => {});
    if (spec.schemas) features.schemas.listenToOneLineTexts(this);
  }

  /** @param {Texts} typed */
  start(typed) {
    const registersNow = needsScript(this.spec) || !isReadByBrowser(this.form);
    // An author's script answers a plain form, and finds it by `toolname`.
    this.dropsName = registersNow && !isNative(this.spec);
    super.start(this.credentials?.first(typed) ?? typed);
    this.followLink();
    if (registersNow) this.surroundings.register(this);
  }

  followLink() {
    if (this.spec.share) features.sharing.followLink(this);
  }

  /** @param {Texts} changes */
  editOf(changes) {
    const { spec, state } = this;
    const edit = spec.conditional
      ? features.conditions.withWhatItSets(spec, front(state).values, editInOneField(state, changes))
      : { changes };
    return { ...edit, ...this.credentials?.take(edit.changes) };
  }

  comeBack() {
    this.credentials?.comeBack();
    super.comeBack();
  }

  /** @param {Event} event */
  dispatch(event) {
    super.dispatch(event);
    for (const [id, aborter] of this.abortable) {
      const { submission } = sideOf(this.state, id) ?? {};
      if (isUnderWay(submission)) continue;
      this.abortable.delete(id);
      // A call that has come to its review has passed its checks, and was not cut off.
      if (this.state.call?.id !== id || this.state.call.phase === "running") aborter.abort();
    }
    if (this.spec.share && /edited|undone|sorted|called|reset/.test(event.type))
      features.sharing.forgetLink(this.form);
    this.#live.follow(event.type === "returned");
    this.#changeOverIfInUse();
  }

  /** @type {(before: State, event?: Event) => void} */
  render(before, event) {
    const { form, state } = this;
    const hadFocus = !!this.button.parentElement?.contains(document.activeElement);
    super.render(before, event);
    this.reference?.render(state);
    renderFields(this, event);
    // A review's message names what is cleared or wrong, whose labels it reads off the fields.
    if (isInReview(state)) renderFrame(form, state, state);
    renderDecline(this.button, state);
    this.credentials?.panel.render();
    this.answerArea.render(state);
    followReview(this, before, hadFocus);
    if (state.own.isAdopted && (!event || event.type === "returned") && isReadByBrowser(form))
      markClean(form);
  }

  /** @param {FormData} data loses the fields that do not apply. A list or an object is sent by its members' paths. */
  #leaveOut(data) {
    const states = front(this.state).conditions?.fields ?? {};
    for (const name of Object.keys(states)) if (!states[name].applies) data.delete(name);
    for (const { holder } of this.nests) {
      const unseen = holder.parentElement?.querySelectorAll("[name]:is([hidden], [hidden] *)") ?? [];
      for (const control of unseen) data.delete(`${control.getAttribute("name")}`);
    }
  }

  /** @param {Texts} texts */
  forStorage(texts) {
    return textsWithoutSecrets(this.spec, texts);
  }

  get #hasFocusOnField() {
    const focused = document.activeElement;
    const isInNest = this.nests.some(({ holder }) => holder.parentElement?.contains(focused));
    return isInNest || fieldControlsOf(this.form).some((control) => control === focused);
  }

  get #canShowCall() {
    // The person may be entering the token that a review lacks. The next call leaves that field alone.
    const name = `${document.activeElement?.getAttribute("name")}`;
    const isSupplying = isInReview(this.state) && this.state.traits.shared.includes(name);
    const isInUse = (this.#hasFocusOnField && document.hasFocus() && !isSupplying) || !canGiveWay(this.state);
    return this.state.traits.isNative || !isInUse;
  }

  /** Chromium's own filling cannot be undone cleanly, so a form that the person uses takes its calls by script. */
  #changeOverIfInUse() {
    const { own, call, traits } = this.state;
    const isInUse = this.#hasFocusOnField || own.edited.length > 0 || own.isAdopted;
    if (isInUse && !traits.isNative && !isOpen(call)) this.surroundings.register(this);
  }

  /** @param {SubmitEvent} event */
  submitted(event) {
    event.preventDefault();
    // The site's own listeners get a plain form's submission once it has passed the checks.
    if (this.state.traits.isNative) event.stopImmediatePropagation();
    if (event.agentInvoked && autosubmits(this.form)) {
      this.calledByBrowser();
      return this.caller?.hold(event);
    }
    this.takeEdits();
    this.credentials?.finishNaming();
    const id = newId();
    this.caller?.hold(event);
    this.dispatch({ type: "submitted", id });
    const isConfirmed = this.state.call?.submission?.id === id;
    if (isConfirmed && isReadByBrowser(this.form)) markClean(this.form);
    submit(this, id);
  }

  /** The browser has filled in a call. */
  calledByBrowser() {
    const filled = read(fieldControlsOf(this.form));
    const passedUnchanged = unmark(this.form, this.state.traits.defaults);
    const { set } = this.takeFilling();
    this.calledWith(pick(filled, [...set, ...passedUnchanged]), { isShown: this.#canShowCall });
  }

  /** @param {Texts} early what differs from the defaults in a call that came before the script had loaded */
  calledEarly(early) {
    const { form, spec } = this;
    // Chromium fires no event when a call passes a select's current value. So every select counts as passed.
    const selects = spec.conditional ? copiesOf(form).filter(({ type }) => /select/.test(type)) : [];
    this.calledWith({ ...read(selects), ...early }, { isShown: true, isEarly: true });
    if (!autosubmits(form)) markReview(form);
  }

  /** @type {(given: Texts, arrival: Arrival) => void} `given` comes from the browser. */
  calledWith(given, arrival) {
    const rounded = roundedIn(this.form, given);
    this.#take(callerInBrowser(this), given, arrival, rounded);
    markClean(this.form);
    // Calls by script are never rounded, so a number that only looked rounded passes the next time.
    if (rounded.length) this.surroundings.register(this);
  }

  /** @type {import("../calls/imperative.js").Explain} */
  async explain(problems, input) {
    const { spec, host } = this;
    return spec.conditional
      ? features.conditions.withAvailableOptions(problems, spec, input, host)
      : problems;
  }

  /** @type {(input: Record<string, unknown>, caller: Caller) => void} A call has come through `registerTool`. */
  calledByScript(parameters, caller) {
    this.takeEdits();
    const input = gathered(this.spec.fields, /** @type {Values} */ (parameters));
    const passed = this.spec.fields.filter(
      ({ name }) => Object.hasOwn(input, name) && input[name] !== undefined,
    );
    const given = passed.map((field) => [field.name, textsOf(field, held(field, input[field.name]))]);
    this.#take(caller, asHeld(this.form, Object.fromEntries(given)), { isShown: this.#canShowCall });
    if (isReadByBrowser(this.form) && this.state.call?.isShown) markClean(this.form);
  }

  /** @type {(caller: Caller, filled: Texts, arrival: Arrival, rounded?: Problem[]) => void} */
  #take(caller, filled, arrival, rounded = []) {
    // A call that came before the script cannot be told from what the person had typed by then.
    const given = omit(
      filled,
      this.spec.fields.filter((field) => field.private).map(({ name }) => name),
    );
    const problems = [...rounded, ...(this.credentials?.problems ?? [])];
    const unmarkable = write(copiesOf(this.form), given).filter((copy) => !canBeMarked(copy));
    // The person cannot see a lookup's offset, so the offset that an agent passed is not kept.
    const resetAfterCall = [
      ...unmarkable.map(({ name }) => name),
      ...(this.spec.lookup?.paged ? ["offset"] : []),
    ];
    submit(this, this.begin(caller, given, { ...arrival, resetAfterCall }), problems);
  }

  wasReset() {
    unmark(this.form, this.state.traits.defaults);
    this.takeFilling();
    this.dispatch({ type: "reset" });
    // The browser resets the controls after this event, and those of a row have no defaults of their own.
    nextTask().then(() => renderFields(this));
  }

  /** @type {(refill: () => void) => Promise<unknown> | undefined} Takes up an autosubmitted call that the inline script has held. */
  resumeCall(refill) {
    refill();
    this.credentials?.takeRefill();
    const { texts } = this.takeFilling();
    this.credentials?.update();
    this.calledEarly(pick(texts, differing(texts, this.state.traits.defaults)));
    return this.caller?.answer;
  }

  focusProblem() {
    const { call } = this.state;
    // A review that has just begun takes the focus by its own rule.
    if (isInReview(this.state) && call?.submission?.id === call?.id) return;
    /** @type {HTMLElement | null} */ (
      this.form.querySelector("[aria-invalid],.webmcp-nest:has(> .webmcp-fault) > .webmcp-add")
    )?.focus();
  }
}
