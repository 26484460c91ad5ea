// One tool form in the page. It turns what happens into events, and draws each new state.

import { nameOf } from "../page/agent.js";
import { autosubmits, copiesOf, fieldControlsOf, isTicked, read } from "../page/controls.js";
import { nextTask, say } from "../page/page.js";
import { HOLD } from "../state/guard.js";
import { endingOf, next } from "../state/next.js";
import { front, initial, isInDoubt, isOpen, isUnderWay } from "../state/sides.js";
import { differing, pick, union } from "../state/texts.js";
import { Drafts } from "./drafts.js";
import { renderFrame, renderValues } from "./render.js";
import { pointToStatus } from "./telling.js";

/** @import {Ending} from "../state/next.js" */
/** @import {Event, State, Texts, Traits} from "../state/types.js" */
/**
 * @typedef {object} Caller the way by which one call came, and by which its answer goes back
 * @property {(event: SubmitEvent) => void} hold we have stopped this submission, and will answer later
 * @property {(event: SubmitEvent) => void} claim the browser or the site's script will answer this submission
 * @property {(ending: Ending, text: string) => void} end
 * @property {Promise<unknown>} answer
 * @property {AbortSignal} [signal] the agent's
 * @property {boolean} [canOverlap] whether the answer still reaches this call after a newer one has begun
 * @property {boolean} [goesOn] whether the call is still worked out and answered then
 */

const SECRET =
  "[type=password i],[autocomplete*=password i],[autocomplete*=cc- i],[autocomplete*=one-time i]";

/** The remarks that go away by themselves, and after how many milliseconds. */
const BRIEF = { keys: ["copied", "linkCopied"], lasts: 3000 };

/** The events that follow each edit of a live form, and change nothing that a draft holds. */
const NOT_IN_DRAFT = ["previewed", "announced"];

const DECLINED = "Error: the person declined";

/** @type {(ending: Ending) => string} What the agent gets from a call that ends without an answer. */
const errorTextFor = (ending) =>
  ending === "declined" ? DECLINED : `Error: ${say(ending === "replaced" ? ending : "withdrawn")}`;

/** @type {Map<string, ToolForm>} Instant navigation brings a page's forms anew. This has the latest of each. */
const latest = new Map();

/** A reply may be looked for on a later visit to the page, so ids differ between documents too. */
export const newId = () => Math.random().toString(36).slice(2);

/** @type {(form: HTMLFormElement) => Pick<Traits, "defaults" | "shared" | "choices" | "secrets">} */
function traitsOfFields(form) {
  const controls = fieldControlsOf(form);
  /** @type {(test: (control: import("../page/controls.js").Control) => boolean) => string[]} */
  const namesOf = (test) => union(controls.filter(test).map(({ name }) => name));
  return {
    defaults: read(copiesOf(form)),
    shared: namesOf((control) => control.type === "hidden" || control.form !== form),
    choices: namesOf((control) => isTicked(control) || /select|range|color/.test(control.type)),
    // Noted now, since a "show password" button changes the type.
    secrets: namesOf((control) => control.matches(SECRET)),
  };
}

export class ToolForm {
  /** @type {State} */
  state;
  /** @type {Caller | undefined} The caller of the open call. */
  caller;
  /** @type {Texts} What the controls held when they were last read or written. */
  #held;
  /** @type {Set<string>} Fields set in this task: by the person, unless a call follows. */
  #pending = new Set();
  #isWriting = false;
  /** @type {((event: SubmitEvent) => void) | undefined} Takes the `submit` event that we cause ourselves. */
  #takeSubmit;

  /**
   * @param {HTMLFormElement} form
   * @param {Pick<Traits, "optional" | "isNative" | "hasEffect" | "asksTwice" | "isLive"> & Partial<Traits>} traits
   */
  constructor(form, traits) {
    this.form = form;
    /** The form's page, which instant navigation may leave. */
    this.href = location.href;
    this.state = initial({ ...traitsOfFields(form), autosubmits: autosubmits(form), ...traits });
    this.drafts = new Drafts(form);
    this.#held = read(fieldControlsOf(form));
    latest.set(this.drafts.key, this);
  }

  /** @returns {ToolForm} This form or, if instant navigation has taken it away and brought it back, the one in its place. */
  get successor() {
    return (!this.form.isConnected && latest.get(this.drafts.key)) || this;
  }

  get hasPendingEdits() {
    return this.#pending.size > 0;
  }

  get isSubmittingItself() {
    return !!this.#takeSubmit;
  }

  /** @param {Texts} typed what the person entered before the script had loaded */
  start(typed) {
    this.dispatch({ type: "returned", draft: this.drafts.load(), typed });
  }

  /** @param {Event} event */
  dispatch(event) {
    if (this.#pending.size) this.takeEdits();
    const before = this.state;
    const after = next(before, event, performance.now());
    const { caller } = this;
    const ending = endingOf(before, event, after);
    this.state = after;
    if (ending) this.caller = undefined;
    this.render(before, event);
    if (this.successor === this && !NOT_IN_DRAFT.includes(event.type))
      this.drafts.save(this.state, (texts) => this.forStorage(texts));
    const { until } = after.guard;
    if (until !== before.guard.until) setTimeout(() => this.dispatch({ type: "waited", until }), HOLD);
    const { remark } = after;
    if (remark && remark !== before.remark && BRIEF.keys.includes(remark.keys[0]))
      setTimeout(() => this.dispatch({ type: "expired", remark }), BRIEF.lasts);
    if (ending)
      caller?.end(
        ending,
        event.type === "answered" ? (event.answer.masked ?? event.answer).text : errorTextFor(ending),
      );
  }

  /** @type {(texts: Texts) => Texts} Takes out any secret that is only a part of a field. */
  forStorage(texts) {
    return texts;
  }

  /** @type {(before: State, event?: Event) => void} */
  render(before, event) {
    const { values } = front(this.state);
    const changes = pick(values, differing(values, this.#held));
    this.#held = { ...this.#held, ...changes };
    this.#isWriting = true;
    renderValues(this.form, changes, event?.type === "called");
    this.#isWriting = false;
    renderFrame(this.form, this.state, before);
  }

  /**
   * An agent's filling fires the same trusted events as typing, but its call arrives in the same task.
   * @param {string} name
   */
  async noteEdit(name) {
    if (this.#isWriting) return;
    this.#pending.add(name);
    await nextTask();
    if (this.#pending.size) this.takeEdits();
  }

  /** Counts whatever has changed in the controls as the person's edit. A script may have fired no event. */
  takeEdits() {
    const texts = read(fieldControlsOf(this.form));
    const changes = pick(texts, union([...this.#pending], differing(texts, this.#held)));
    this.#pending.clear();
    this.#held = texts;
    if (Object.keys(changes).length) this.dispatch({ type: "edited", ...this.editOf(changes) });
  }

  /** @type {(changes: Texts) => import("../state/types.js").Events["edited"]} Adds the changes that follow from the person's, such as emptied credentials. */
  editOf(changes) {
    return { changes };
  }

  /** Reads what the browser has filled in, which is no edit. `set` lists the fields that fired an event. */
  takeFilling() {
    const set = [...this.#pending];
    const texts = read(fieldControlsOf(this.form));
    // The browser fills in no hidden field, so a change there is the work of the site's own script.
    const changes = pick(texts, differing(pick(texts, this.state.traits.shared), this.#held));
    this.#pending.clear();
    this.#held = texts;
    if (Object.keys(changes).length)
      this.state = next(this.state, { type: "edited", ...this.editOf(changes) }, 0);
    return { texts, set };
  }

  /** The page is on show again, or the browser has put back what an earlier visit left in the controls. */
  comeBack() {
    this.takeFilling();
    if (this.drafts.isOutdated) this.start({});
    else this.render(this.state);
  }

  /**
   * Submits the form, and gives that `submit` event to `take` and not to `submitted`.
   * @type {(take: (event: SubmitEvent) => void, submitter?: HTMLElement | null) => void}
   */
  submitTo(take, submitter) {
    if (!this.form.isConnected) return;
    this.#takeSubmit = take;
    HTMLFormElement.prototype.requestSubmit.call(this.form, submitter);
    this.#takeSubmit = undefined;
  }

  /** @type {(event: SubmitEvent) => boolean} Whether `submitTo` caused this event, and has now dealt with it. */
  tookSubmit(event) {
    const take = this.#takeSubmit;
    take?.(event);
    return !!take;
  }

  /**
   * Begins a call, which replaces any that is open.
   * @param {Caller | undefined} caller
   * @param {Texts} given the fields that it passed
   * @param {Partial<import("../state/types.js").Events["called"]>} [particulars]
   */
  begin(caller, given, particulars) {
    const id = newId();
    const defaults = { resetAfterCall: [], needsReview: !autosubmits(this.form), isShown: true };
    const overtakes = this.caller?.goesOn;
    this.dispatch({ type: "called", id, given, overtakes, ...defaults, ...particulars });
    this.caller = caller;
    this.emit("activated");
    return id;
  }

  decline() {
    if (this.state.call?.phase !== "review") return;
    this.dispatch({ type: "declined" });
    this.emitAnswer({ status: "error", text: DECLINED });
  }

  /** The agent has taken its call back. */
  cancel() {
    const wasInDoubt = isInDoubt(this.state);
    if (!isOpen(this.state.call)) return;
    this.dispatch({ type: "cancelled" });
    this.emit("cancel");
    if (wasInDoubt) pointToStatus(this.form);
  }

  /** Reports a call that was refused before any of it was filled in. An open call goes on. */
  refuse(text = "Error: the browser refused the call") {
    if (isOpen(this.state.call)) return;
    this.emit("activated");
    this.dispatch({ type: "remarked", remark: { keys: ["error"], isError: true } });
    this.emit("error", { error: text });
    pointToStatus(this.form);
  }

  /** @type {(type: string, more?: object) => void} */
  emit(type, more) {
    const detail = { toolName: nameOf(this.form), ...more };
    this.form.dispatchEvent(new CustomEvent(`webmcp:${type}`, { bubbles: true, detail }));
  }

  /**
   * Tells the page's scripts of an answer, once the agent has it: a listener may reset the form.
   * @param {import("../core/types.js").Answer} answer
   */
  async emitAnswer(answer) {
    const { status, text } = answer;
    // A call that lacks only a private value has not been answered: it waits for its review.
    if (isOpen(this.state.call) && this.state.call?.submission?.answer === answer) return;
    const outcome = status === "ok" ? "result" : "error";
    await nextTask();
    // A reset would cancel whatever has begun since.
    const isOvertaken = isOpen(this.state.call) && this.state.call?.isShown;
    if (!isOvertaken && !isUnderWay(this.state.own.submission)) this.emit(outcome, { [outcome]: text });
  }
}
