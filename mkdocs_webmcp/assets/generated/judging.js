// Runs the core on one side's values: first the conditions and checks, then the behavior.

import { examine, outcome } from "../core/answer.js";
import { answerFor, refusal } from "../core/base/messages.js";
import { features } from "../core/features.js";
import { typedValue } from "../core/fields/values.js";
import { isSecret } from "../core/privacy/secrets.js";
import { loadData } from "../core/templates/data.js";
import { browsersProblems, conditionsOf, entriesOf, valuesOf } from "../fields/fields.js";
import { front, isUnderWay, setOn } from "../state/sides.js";
import { matches, pick } from "../state/texts.js";

/** @import {Host, Problem, Settled, Spec, Turn, Values} from "../core/types.js" */
/** @import {Conditions, Side, State, Texts} from "../state/types.js" */
/** @import {GeneratedForm} from "./generated.js" */

/** @type {[string, RegExp][]} An iPad calls itself a Mac, and Android has Linux in its name. */
const SYSTEMS = [
  ["android", /Android/],
  ["ios", navigator.maxTouchPoints > 1 ? /iP|Mac/ : /iP/],
  ["macos", /Mac/],
  ["windows", /Windows/],
  ["linux", /Linux|X11/],
];
const visitor = {
  os: SYSTEMS.find(([, sign]) => sign.test(navigator.userAgent))?.[0],
  // The first use of `Intl` is slow, and few forms need it.
  get timezone() {
    return new Intl.DateTimeFormat().resolvedOptions().timeZone;
  },
};

/** @type {(spec: Spec, state: State, side: Side) => Turn} Says which values a derived default may replace. */
function turnOf({ fields }, { own, call }, side) {
  const secrets = fields.filter((field) => isSecret(field) && !field.defaultFrom).map(({ name }) => name);
  if (side === call && call.submission?.id === call.id)
    return { passed: call.passed, kept: [...call.taken, ...secrets] };
  return { visitor, kept: side === own && !own.isAdopted ? own.edited : Object.keys(side.values) };
}

/** @type {(state: State, side: Side) => Texts} A call that came before the script cannot be told from the person's typing. */
const passedTexts = ({ call }, side) =>
  side === call && !call.isEarly ? pick(call.proposed, call.passed) : {};

/** @type {(spec: Spec, texts: Texts) => Values} */
const passedValues = ({ fields }, texts) =>
  Object.fromEntries(
    fields
      .filter(({ name }) => Object.hasOwn(texts, name))
      .map((field) => [field.name, typedValue(field, texts[field.name])]),
  );

export class Judging {
  /** @type {Settled} What was entered, until the conditions have been applied. */
  #settled;
  #id;
  /** @type {{settled: Settled & {problems: Problem[]}, conditions: Conditions} | undefined} What `settle` has found and reported. */
  #found;

  /**
   * @param {GeneratedForm} toolForm
   * @param {Side} side
   * @param {AbortSignal} [signal]
   * @param {Turn} [overrides]
   */
  constructor(toolForm, side, signal, overrides) {
    const { form, spec, host, state } = toolForm;
    const context = { form, signal, agentInvoked: side === state.call && !!side.submission };
    this.toolForm = toolForm;
    this.#id = side.submission?.id;
    this.texts = side.values;
    this.entered = valuesOf(form, spec, side.values);
    this.#settled = { values: this.entered, states: {} };
    // The browser knows only of the values on show, and nothing of conditions.
    this.browsersProblems = side === front(state) && !spec.conditional ? browsersProblems(form, spec) : [];
    /** @type {Host} */
    this.host = {
      ...host,
      context,
      turn: {
        ...turnOf(spec, state, side),
        set: setOn(state, side),
        called: side === state.call ? state.call.passed : [],
        fromAgent: passedValues(spec, passedTexts(state, side)),
        entered: this.entered,
        editedFields: side.editing && [side.editing.field, ...(side.editing.alsoSet ?? [])],
        earlierStates: side.editing?.states ?? side.conditions?.fields,
        ...overrides,
      },
      showProgress: (view) => this.#isAwaited && toolForm.answerArea.showProgress(view),
      entries: (settled = this.#settled) =>
        entriesOf(form, this.#conditionsOf(settled).values, settled.states),
    };
  }

  /** Whether the submission on show is this one, and still under way. */
  get #isAwaited() {
    const { submission } = front(this.toolForm.state);
    return isUnderWay(submission) && submission?.id === this.#id;
  }

  get values() {
    return this.#settled.values;
  }

  /** @param {Settled} settled */
  #conditionsOf({ values, states }) {
    return conditionsOf(this.toolForm.spec, this.texts, this.entered, values, states);
  }

  /** @type {(conditions: Conditions, id?: string) => void} `id` is the submission that these values are for. */
  #report(conditions, id) {
    const { toolForm } = this;
    if (!Object.keys(conditions.fields).length) return;
    const shown = front(toolForm.state);
    const moves = shown.edited.length ? features.conditions.movesIn(toolForm.form, conditions, shown) : "";
    toolForm.dispatch({ type: "settled", id, from: this.texts, conditions, moves });
  }

  /** Applies the conditions alone. */
  async settle() {
    const { spec } = this.toolForm;
    await loadData(spec, this.host);
    const settled = features.conditions.settle(spec, this.entered, this.host);
    this.#found = { settled, conditions: this.#conditionsOf(settled) };
    this.#report(this.#found.conditions);
  }

  /** @param {Judging} earlier its conditions need not be applied again, if they are on show and changed no value */
  takeOver(earlier) {
    const isOnShow = earlier.#found?.conditions === front(this.toolForm.state).conditions;
    if (isOnShow && matches(this.texts, earlier.texts)) this.#found = earlier.#found;
  }

  /** @param {string} [id] the submission that these values are for */
  async objection(id) {
    const { spec } = this.toolForm;
    const { objection, ...settled } = await examine(spec, this.entered, this.host, this.#found?.settled);
    this.#settled = settled;
    if (id) this.#report(this.#conditionsOf(settled), id);
    return (
      objection ?? (this.browsersProblems.length ? answerFor(refusal(this.browsersProblems)) : undefined)
    );
  }

  command() {
    return features.requests.commandFor(this.toolForm.spec, this.entered, this.host);
  }

  outcome() {
    return outcome(this.toolForm.spec, this.#settled, this.host);
  }
}
