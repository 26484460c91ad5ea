// One generated form at work: its scripts, its problems, its answer, and the submission that is under way.

import { answerFor, objection, outcome } from "../core/answer.js";
import { brokenLimits } from "../core/limits.js";
import { refusal } from "../core/messages.js";
import { noteOf } from "../views/tree.js";
import { Draft } from "./draft.js";
import { browsersProblems, labelOf, markProblems, valuesOf } from "./fields.js";
import { answerLive } from "./live.js";
import { importModule, load, retrying } from "./loading.js";
import { build, element, nextTask, say } from "./page.js";
import { hasEffect, show, stateOf, statusLine } from "./state.js";
import { Submission } from "./submission.js";

/** @import {Answer, Needs, Problem, Values} from "../core/types.js" */
/** @typedef {Needs & {draw: import("../views/tree.js").Draw, drawNotes?: DrawNotes}} Parts */
/** @typedef {(notes: NonNullable<Answer["notes"]>) => import("../views/tree.js").Node} DrawNotes */
/**
 * What a script in `entries/` gives the core and the view. `connect` adds what needs a page.
 * @typedef {Partial<Parts> & {connect?: Connect}} Script
 * @typedef {{importModule: typeof importModule, load: typeof load, nextTask: typeof nextTask, retrying: typeof retrying}} Loaders
 * @typedef {(session: Session, loaders: Loaders) => void | Partial<Parts> | Promise<Partial<Parts>>} Connect
 */

export class Session {
  /** @type {Submission | undefined} */
  current;
  /** @type {((event: SubmitEvent) => boolean) | undefined} Returns true to ignore the person's press. */
  vetoes;
  /** @type {((event: SubmitEvent) => boolean) | undefined} Takes an agent's submission, and says whether it did. */
  forAgent;
  /** @type {import("./watch.js").Keeper["claim"]} */
  claim;
  /** @type {Record<string, (pressed: HTMLElement) => unknown>} What the buttons in an answer do. */
  actions = {};
  /** @type {((view: any) => void) | undefined} Called after each drawing, even of nothing. */
  onDraw;
  /** Whether a valid plain form is being left to the browser. */
  isResubmitting = false;
  /** @type {<Given extends Answer | undefined>(answer: Given, values: Values) => Given} May change each answer last. */
  vet = (answer) => answer;
  judge = brokenLimits;
  /** @type {Problem[]} The problems that are shown. */
  #problems = [];
  /** @type {any} What is drawn. */
  #view;
  #note = "";
  /** @type {Answer["notes"]} */
  #notes;
  /** @type {Promise<void> | undefined} */
  #loading;
  #connected = new Set();
  #live;

  /**
   * @param {HTMLFormElement} form
   * @param {boolean} isCalled whether the values in the form are an agent's
   */
  constructor(form, isCalled) {
    this.form = form;
    this.hasEffect = hasEffect(form);
    this.button = /** @type {HTMLButtonElement} */ (form.querySelector(".webmcp-actions > button"));
    this.result = /** @type {HTMLElement} */ (form.querySelector(".webmcp-result"));
    /** @type {import("../core/types.js").Spec} */
    this.spec = JSON.parse(`${form.getAttribute("data-webmcp-spec")}`);
    /** What the core is handed. Each script that the spec uses adds to it. */
    this.parts = /** @type {Parts} */ (
      /** @type {Partial<Parts>} */ ({
        say,
        matches: (pattern, text) => new RegExp(`^(?:${pattern})$`, "v").test(text),
        resolve: (url, base) => (URL.canParse(url, base) ? new URL(url, base).href : undefined),
        urlOf: (role) => /** @type {any} */ (form.querySelector(`a[data-webmcp-${role}]`))?.href,
      })
    );
    this.draft = new Draft(form, isCalled);
    this.draft.onEdit = (names) => this.#edited(names);
    this.#live = this.spec.live ? answerLive(this) : undefined;
    this.load().catch(() => {}); // Whatever needs the scripts reports it.

    form.addEventListener("click", async ({ target }) => {
      const pressed = /** @type {HTMLElement} */ (target).closest("[data-webmcp-do]");
      if (!(pressed instanceof HTMLElement)) return;
      await this.load().catch((error) => show(form, "error", answerFor(error).summary));
      this.actions[`${pressed.dataset.webmcpDo}`]?.(pressed);
    });
    // Not `disabled`: that would drop the focus, and make a review form refuse its next call.
    this.button.onclick = ({ detail: clicks }) => !this.current?.confirmed && clicks < 2;
  }

  /** Loads the scripts that the spec uses, or tries again. */
  load() {
    /** @param {string} name */
    const scriptOf = async (name) => (this.spec.bundled && (await load("widget"))[name]) || load(name);
    this.#loading ??= Promise.all(this.spec.uses.map(scriptOf)).then(async (scripts) => {
      for (const script of scripts.filter((one) => !this.#connected.has(one))) {
        Object.assign(
          this.parts,
          script,
          await script.connect?.(this, { importModule, load, nextTask, retrying }),
        );
        this.#connected.add(script);
      }
    });
    return this.#loading.catch((error) => {
      this.#loading = undefined;
      throw error;
    });
  }

  values() {
    return valuesOf(this.form);
  }

  /** @param {Values} values */
  #brokenLimits(values) {
    const problems = brokenLimits(this.spec.fields, values, this.parts);
    return problems.length ? problems : browsersProblems(this.form);
  }

  /** Whether this is a plain form that is known at once to be valid. */
  get isReadyToGo() {
    return (
      this.isResubmitting ||
      !(
        this.spec.checks ||
        this.spec.conditional ||
        this.spec.behavior !== "plain" ||
        this.#brokenLimits(this.values()).length
      )
    );
  }

  /** @type {(values: Values, turn?: Needs["turn"]) => Promise<Answer | undefined>} The answer to invalid values, if any. May change `values`. */
  async objection(values, turn) {
    const problems = this.spec.conditional ? [] : this.#brokenLimits(values);
    const answer = await this.load().then(
      () => (problems.length ? undefined : objection(this.spec, values, { ...this.parts, turn })),
      answerFor,
    );
    return this.vet(problems.length ? answerFor(refusal(problems)) : answer, values);
  }

  /** @type {(values: Values, context: Needs["context"]) => Promise<Answer>} */
  async outcome(values, context) {
    return this.vet(await outcome(this.spec, values, { ...this.parts, context }), values);
  }

  /** @param {SubmitEvent} event */
  submitted(event) {
    const { form } = this;
    if (this.forAgent?.(event)) return;
    if (this.isReadyToGo) {
      this.abandon();
      this.showProblems([]);
      return show(form, null);
    }
    event.preventDefault();
    // The site's own listeners must not see what is invalid.
    if (this.spec.behavior === "plain") event.stopImmediatePropagation();
    if (!this.vetoes?.(event)) new Submission(this).proceed();
  }

  /** Submits a plain form that has been found valid. */
  resubmit() {
    this.isResubmitting = true;
    this.form.requestSubmit(this.button);
    this.isResubmitting = false;
  }

  /** Lets go of the unfinished submission, if any. True if it may have had its effect. */
  abandon() {
    const { current, form } = this;
    this.current = undefined;
    this.button.ariaDisabled = null;
    current?.release();
    return current ? current.isSending && !current.over : stateOf(form) === "busy" && this.hasEffect;
  }

  cancelled() {
    const isInDoubt = this.abandon();
    this.showProblems([]);
    this.refresh();
    return isInDoubt;
  }

  /** The values have changed, so the answer on show is no longer theirs. */
  refresh() {
    if (this.#live) this.#live.refresh();
    else this.draw();
  }

  /**
   * Takes away whatever an edit has made untrue.
   * @param {string[]} names
   */
  #edited(names) {
    const { form } = this;
    const hadProblems = this.#problems.length;
    // A rule across fields may have been met by a change to any of them.
    const rest = this.showProblems(
      this.#problems.filter(({ field, code }) => code !== "check" && !names.includes(field)),
    );
    if (this.current) return hadProblems && show(form, "review", rest || undefined);
    if (rest) show(form, "error", rest);
    // That a submission failed stays true, and the person may need to read why.
    else if (hadProblems || !/error|busy/.test(stateOf(form))) show(form, null);
    this.refresh();
  }

  /**
   * @param {Problem[]} problems
   * @param {boolean} [focus]
   * @returns {string} the status line
   */
  showProblems(problems, focus) {
    const { form } = this;
    if (problems.length || this.#problems.length) markProblems(form, problems);
    this.#problems = problems;
    if (focus) /** @type {HTMLElement | null} */ (form.querySelector("[aria-invalid]"))?.focus();
    const labels = new Set(problems.map(({ field }) => labelOf(form, field)).filter(Boolean));
    const lines = problems
      .filter(({ field }) => !labelOf(form, field))
      .map(({ field, message }) => (field ? `${field}: ${message}` : message));
    if (labels.size) lines.push(say("invalid", { fields: [...labels].join(", ") }));
    return lines.join("\n");
  }

  /** @type {(answer?: Answer, note?: string) => void} */
  draw(answer, note = "") {
    this.#view = answer?.view;
    this.#notes = answer?.notes;
    this.#note = note;
    this.redraw();
  }

  redraw() {
    const tree = this.#view && this.parts.draw(this.#view, this.parts);
    this.result.replaceChildren(
      build(noteOf(this.#note)),
      build(tree),
      build(this.#notes && this.parts.drawNotes?.(this.#notes)),
    );
    this.onDraw?.(this.#view);
  }

  /** The data of the answer on show. The one that came with the page has none yet. */
  async view() {
    if (!this.#view) await this.#live?.preview(false);
    return this.#view;
  }

  /** @param {string} key */
  tell(key) {
    show(this.form, null, say(key));
  }

  /** @type {(text: string) => void} Tells screen readers only. Does nothing if the status line is in use. */
  announce(text) {
    const line = statusLine(this.form);
    if (line.firstChild?.nodeName !== "#text")
      line.replaceChildren(element("span", { className: "webmcp-unseen" }, text));
  }
}
