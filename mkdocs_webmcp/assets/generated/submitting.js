// Takes one submission of a generated form, the person's or a call's, from its checks to its answer.

import { observe } from "../calls/observe.js";
import { askForReview } from "../calls/review.js";
import { answerFor, refusal } from "../core/base/messages.js";
import { stringify } from "../core/base/numbers.js";
import { isNative } from "../core/behaviors.js";
import { censorReply, typedSecrets } from "../core/privacy/masking.js";
import { withoutSecretsIn } from "../core/privacy/secrets.js";
import { tellOfCall, tellOfSubmission } from "../form/telling.js";
import { nextTask, say } from "../page/page.js";
import { fromPerson } from "../state/calling.js";
import { isRefusalOutdated } from "../state/display.js";
import { front, isInReview, sideOf } from "../state/sides.js";
import { same } from "../state/texts.js";
import { Judging } from "./judging.js";

/** @import {Answer, Problem, Spec, Value, Values} from "../core/types.js" */
/** @import {Caller} from "../form/tool-form.js" */
/** @import {State} from "../state/types.js" */
/** @import {GeneratedForm} from "./generated.js" */

/** @type {(toolForm: GeneratedForm, id: string, answer: Answer) => void} */
function answerPerson(toolForm, id, answer) {
  const { successor } = toolForm;
  successor.dispatch({ type: "answered", id, answer });
  const isShown = front(successor.state).submission?.id === id;
  if (answer.problems && isShown && !isRefusalOutdated(successor.state)) toolForm.focusProblem();
  tellOfSubmission(successor, answer, isShown);
  if (isShown) successor.emitAnswer(answer);
}

/** @type {(toolForm: GeneratedForm, id: string, answer: Answer) => void} */
function answerCall(toolForm, id, answer) {
  const { successor } = toolForm;
  const isShown = !!toolForm.state.call?.isShown;
  for (const one of new Set([toolForm, successor])) one.dispatch({ type: "answered", id, answer });
  if (isInReview(toolForm.state)) return toolForm.focusProblem();
  tellOfCall(successor, answer, isShown);
  toolForm.emitAnswer(answer);
}

/**
 * Leaves a plain form's submission to the browser and the site's scripts.
 * @type {(toolForm: GeneratedForm, id: string, taken: Values, secrets: string[]) => void}
 */
function handOver(toolForm, id, taken, secrets) {
  if (toolForm.state.own.submission?.id === id) {
    toolForm.dispatch({ type: "handedOver", id });
    return toolForm.submitTo(() => {}, toolForm.button);
  }
  /** @param {unknown} answer */
  function amend(answer) {
    const text = typeof answer === "string" ? answer : JSON.stringify(answer ?? null);
    const amended = withProvenance(censorReply(text, secrets), taken);
    return amended === text ? answer : amended;
  }
  toolForm.submitTo((event) => observe(toolForm, event, id, amend), toolForm.button);
}

/** @type {(spec: Spec) => boolean} Without a stated effect, a handler may do anything, and so may any request but these. */
function onlyReads(spec) {
  if (isNative(spec)) return false;
  if (spec.effect) return spec.effect === "read-only";
  return spec.fetch ? ["get", "head"].includes(spec.fetch.method) : !spec.handler;
}

/**
 * Lets the open call go on when a newer one takes its place in the form, if it only reads and needs no review.
 * @type {(toolForm: GeneratedForm, aborter: AbortController) => Caller | undefined} Gives its caller, if so.
 */
function letCallGoOn(toolForm, aborter) {
  const { caller, spec, state } = toolForm;
  if (!caller?.canOverlap || state.call?.needsReview || !onlyReads(spec)) return;
  const abort = () => aborter.abort();
  caller.signal?.addEventListener("abort", abort);
  toolForm.caller = {
    ...caller,
    goesOn: true,
    end(ending, text) {
      if (ending === "replaced") return;
      caller.signal?.removeEventListener("abort", abort);
      if (ending !== "answered") abort();
      caller.end(ending, text);
    },
  };
  return toolForm.caller;
}

/** @type {(state: State, judging: Judging) => string[]} As `fromPerson`, from the state in which an overtaken call began. */
const keptFromPerson = (state, { values, entered }) =>
  fromPerson(state).filter((name) => same(values[name], entered[name]));

/**
 * @param {GeneratedForm} toolForm
 * @param {string} id
 * @param {Problem[]} [problems] that are known already
 */
export async function submit(toolForm, id, problems = []) {
  const { state, abortable } = toolForm;
  const side = sideOf(state, id);
  if (!side) return;
  const isCall = side === state.call;
  const aborter = new AbortController();
  const lasting = isCall ? letCallGoOn(toolForm, aborter) : undefined;
  const isOvertaken = () => !!lasting && toolForm.caller !== lasting;
  if (!lasting) abortable.set(id, aborter);
  const judging = new Judging(toolForm, side, aborter.signal);
  const objection = problems.length ? answerFor(refusal(problems)) : await judging.objection(id);
  // During `submit` a form cannot submit again, and the browser is not yet listening for the answer.
  await nextTask();
  if (aborter.signal.aborted) return;

  const names = isOvertaken() ? keptFromPerson(state, judging) : isCall ? fromPerson(toolForm.state) : [];
  const told = Object.entries(withoutSecretsIn(toolForm.spec, judging.values));
  /** @type {(name: string, value: Value) => Value} For a field from a schema, null is a value of its own. */
  function asTold(name, value) {
    if (Number.isNaN(value)) return `[${say("unreadable")}]`;
    const isJudged = toolForm.spec.fields.some((one) => one.name === name && one.judged);
    return value === undefined && isJudged ? say("notSet") : value;
  }
  const taken = Object.fromEntries(
    told.filter(([name]) => names.includes(name)).map(([name, value]) => [name, asTold(name, value)]),
  );
  /** @param {Answer} answer */
  function conclude(answer) {
    abortable.delete(id);
    const amended = (/** @type {Answer} */ one) => ({ ...one, text: withProvenance(one.text, taken) });
    const masked = answer.masked && amended(answer.masked);
    if (isOvertaken()) lasting?.end("answered", (masked ?? amended(answer)).text);
    else if (isCall) answerCall(toolForm, id, { ...amended(answer), masked });
    else answerPerson(toolForm, id, answer);
  }
  if (objection) return conclude(objection);
  if (isCall && state.call?.phase === "checking") return askForReview(toolForm, id);
  if (state.traits.isNative)
    return handOver(
      toolForm,
      id,
      taken,
      typedSecrets(toolForm.spec, judging.values, judging.host)?.texts ?? [],
    );

  toolForm.dispatch({ type: "accepted", id });
  // Whatever happens to the form now, the person is told what became of what they sent.
  if (!isCall && state.traits.hasEffect) abortable.delete(id);
  const answer = await judging.outcome();
  if (aborter.signal.aborted) return;
  conclude(answer);
  const isWanted = !isCall || state.call?.needsReview;
  // In the next task, or leaving the page would lose the agent's answer.
  if (answer.opens && isWanted)
    setTimeout(() => open(answer.opens, toolForm.spec.link.target ?? "_self", "noopener"));
}

// Tells an agent which values in its call were the person's, and not its own or the defaults.

const MAX_QUOTED = 200;

/**
 * @param {string} answer
 * @param {import("../core/types.js").Values} taken
 */
function withProvenance(answer, taken) {
  const values = stringify(taken, (value = null) =>
    typeof value === "string" && value.length > MAX_QUOTED ? `${value.slice(0, MAX_QUOTED)}…` : value,
  );
  if (values === "{}") return answer;
  try {
    // A JSON object stays one. It is not written anew, which could round its numbers.
    const isEmpty = !Object.keys(JSON.parse(answer)).length;
    if (/}\s*$/.test(answer))
      return `${answer.trimEnd().slice(0, -1)}${isEmpty ? "" : ","}"fromPerson":${values}}`;
  } catch {} // It is text.
  return `${answer}\n\n${say("fromPerson", { values })}`;
}
