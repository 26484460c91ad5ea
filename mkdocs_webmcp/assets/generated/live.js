// Keeps the conditions, a live form's answer and the `curl` command in step with the values on show.

import { wordingOf } from "../form/render.js";
import { say } from "../page/page.js";
import { answerOf, noteFor } from "../state/display.js";
import { front, isInReview, isUnderWay, setOn } from "../state/sides.js";
import { matches, same } from "../state/texts.js";
import { Judging } from "./judging.js";

/** In milliseconds. Keys that come faster than this share an answer. */
const PAUSE = 50;
/** A screen reader hears the status line only once the typing has stopped. */
const QUIET = 1000;

export class Live {
  #aborter = new AbortController();
  #timer = 0;
  #answeredAt = 0;
  /** @type {unknown} The inputs of the latest preview. While they stay the same, it is not made again. */
  #subject;
  /** @type {unknown} The inputs of the latest `curl` command. */
  #commanded;
  /** @type {Judging | undefined} Applies the conditions for the preview that comes next. */
  #settling;

  /** @param {import("./generated.js").GeneratedForm} toolForm */
  constructor(toolForm) {
    this.toolForm = toolForm;
  }

  /** @param {boolean} isStart whether the page has just opened, with the first state that the build drew */
  follow(isStart) {
    const { form, spec, state } = this.toolForm;
    const side = front(state);
    if (spec.fetch?.curl) this.#followWithCommand();
    const isSettled =
      !spec.conditional || (!!side.conditions && matches(side.values, side.conditions.values));
    const isAsBuilt = side === state.own && matches(side.values, state.traits.defaults);
    // The build leaves a table that stands in the page whole, even if the defaults filter it.
    const isFilteredInPage = !!spec.lookup?.headers && Object.values(side.values).flat().some(Boolean);
    // The rows that came with the page have no data, which filtering, sorting and "Show more" need.
    const needsRows = isAsBuilt && (isFilteredInPage || !!state.sort || state.pages > 1);
    const needsAnswer = (!!spec.live || needsRows) && !answerOf(state) && !isInReview(state);
    const isSubmitted = isUnderWay(side.submission);
    const subject = [side === state.own, side.values, isSettled, needsAnswer, needsRows, isSubmitted];
    if (same(subject, this.#subject)) return;
    this.#subject = subject;
    clearTimeout(this.#timer);
    this.#aborter.abort();
    this.#aborter = new AbortController();
    const settling = this.#settling;
    this.#settling = undefined;
    // Rows and data that are in files of their own are not fetched until their first use.
    const isWaitingForUse =
      isStart && isAsBuilt && !!form.querySelector("[data-webmcp-rows],[data-webmcp-data]");
    const isDerived = spec.fields.some((field) => field.defaultFrom);
    if (isSubmitted || (isWaitingForUse && !isDerived && !needsRows)) return;
    const isQuiet = isStart || !side.edited.length || needsRows;
    const preview = async () => (needsAnswer ? this.#preview(isQuiet, settling) : undefined);
    // If the data does not load, the preview says so.
    if (!isSettled) {
      this.#settling = new Judging(this.toolForm, side);
      this.#settling.settle().catch(preview);
    } else if (isQuiet || this.#needsNoPause) preview();
    else if (needsAnswer) this.#timer = setTimeout(preview, PAUSE);
  }

  /** A template alone asks nobody. Its answer comes at once, which spares the frame that shows the last one as stale. */
  get #needsNoPause() {
    const { output, fetch, handler } = this.toolForm.spec;
    return !!output && !fetch && !handler && performance.now() > this.#answeredAt + PAUSE;
  }

  async #followWithCommand() {
    const { toolForm } = this;
    const side = front(toolForm.state);
    const subject = [side.values, setOn(toolForm.state, side)];
    if (same(subject, this.#commanded)) return;
    this.#commanded = subject;
    const command = await new Judging(toolForm, side).command();
    if (this.#commanded === subject) toolForm.answerArea.showCommand(command);
  }

  /** @type {(isQuiet: boolean, settling?: Judging) => Promise<void>} */
  async #preview(isQuiet, settling) {
    const { toolForm } = this;
    const { signal } = this.#aborter;
    const judging = new Judging(toolForm, front(toolForm.state), signal);
    if (settling) judging.takeOver(settling);
    const answer = (await judging.objection()) ?? (await judging.outcome());
    if (signal.aborted) return;
    // A handler may still be using the signal of an answer that is on show.
    this.#aborter = new AbortController();
    toolForm.dispatch({ type: "previewed", values: judging.texts, answer });
    this.#answeredAt = performance.now();
    const text = noteFor(answer, wordingOf(toolForm.form)) || say("updated");
    if (!isQuiet) this.#timer = setTimeout(() => toolForm.dispatch({ type: "announced", text }), QUIET);
  }
}
