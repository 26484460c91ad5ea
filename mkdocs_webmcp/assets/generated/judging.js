// Runs the core on one side's values: first the conditions and checks, then the behavior.

import { objection, outcome } from "../core/answer.js";
import { answerFor, refusal } from "../core/base/messages.js";
import { settle } from "../core/conditions/settle.js";
import { typedValue } from "../core/fields/values.js";
import { isSecret } from "../core/privacy/secrets.js";
import { commandFor } from "../core/requests/curl.js";
import { loadData } from "../core/templates/data.js";
import { browsersProblems, conditionsOf, entriesOf, valuesOf } from "../fields/fields.js";
import { movesIn } from "../fields/moves.js";
import { front, isUnderWay, setOn } from "../state/sides.js";
import { pick } from "../state/texts.js";

/** @import {Host, Spec, Turn, Values} from "../core/types.js" */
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
  /** @type {Conditions["fields"]} The core writes into this. */
  #fields = {};
  #id;

  /**
   * @param {GeneratedForm} toolForm
   * @param {Side} side
   * @param {AbortSignal} [signal]
   */
  constructor(toolForm, side, signal) {
    const { form, spec, host, state } = toolForm;
    const context = { form, signal, agentInvoked: side === state.call && !!side.submission };
    this.toolForm = toolForm;
    this.#id = side.submission?.id;
    this.texts = side.values;
    /** The conditions change these in place. */
    this.values = valuesOf(form, spec, side.values);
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
        entered: { ...this.values },
        states: this.#fields,
        editedFields: side.editing && [side.editing.field, ...(side.editing.alsoSet ?? [])],
        earlierStates: side.editing?.states ?? side.conditions?.fields,
      },
      showProgress: (view) => this.#isAwaited && toolForm.answerArea.showProgress(view),
      entries: () => entriesOf(form, this.#conditions.values, this.#fields),
    };
  }

  /** Whether the submission on show is this one, and still under way. */
  get #isAwaited() {
    const { submission } = front(this.toolForm.state);
    return isUnderWay(submission) && submission?.id === this.#id;
  }

  get #conditions() {
    const { form, spec } = this.toolForm;
    return conditionsOf(form, spec, this.texts, this.values, this.#fields);
  }

  /** @param {string} [id] the submission that these values are for */
  #report(id) {
    const { toolForm } = this;
    if (!Object.keys(this.#fields).length) return;
    const conditions = this.#conditions;
    const shown = front(toolForm.state);
    const moves = shown.edited.length ? movesIn(toolForm.form, conditions, shown) : "";
    toolForm.dispatch({ type: "settled", id, from: this.texts, conditions, moves });
  }

  /** Applies the conditions alone. */
  async settle() {
    const { spec } = this.toolForm;
    await loadData(spec, this.host);
    settle(spec, this.values, this.host);
    this.#report();
  }

  /** @param {string} [id] the submission that these values are for */
  async objection(id) {
    const answer = await objection(this.toolForm.spec, this.values, this.host);
    if (id) this.#report(id);
    return answer ?? (this.browsersProblems.length ? answerFor(refusal(this.browsersProblems)) : undefined);
  }

  command() {
    return commandFor(this.toolForm.spec, this.values, this.host);
  }

  outcome() {
    return outcome(this.toolForm.spec, this.values, this.host);
  }
}
