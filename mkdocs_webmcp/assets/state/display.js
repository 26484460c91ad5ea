// What a form shows in a given state: its answer, its problems and its status line.

import { isMissing } from "../core/base/messages.js";
import { isGuarded } from "./guard.js";
import { front, isOpen, isUnderWay } from "./sides.js";
import { differsAt, matches, same } from "./texts.js";

/** @import {Answer, Problem, Say} from "../core/types.js" */
/** @import {Call, Side, State} from "./types.js" */
/** @typedef {"active" | "review" | "busy" | "done" | "error"} Name the value of `data-webmcp-state` */
/** @typedef {{say: Say, labelOf: (field: string) => string | undefined, cleared?: () => string[]}} Wording */

/** @type {(...parts: (string | false | undefined)[]) => string} */
const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @type {(state: State) => Answer | undefined} The answer to the values on show. An answer to earlier values is never returned. */
export function answerOf(state) {
  const { values, submission, preview } = front(state);
  return [submission, preview].find((one) => one?.answer && matches(values, one.values))?.answer;
}

/** @type {(side?: Side) => Problem[]} The problems of a submission that no edit has dealt with. */
function unresolvedProblems(side) {
  if (!side?.submission?.answer?.problems) return [];
  const { values, wasSent } = side.submission;
  // A rule across fields, or a server's, may have been met by a change to any of them.
  return side.submission.answer.problems.filter(({ field, code }) =>
    wasSent || code === "check" ? matches(side.values, values) : !differsAt(side.values, values, field),
  );
}

/** @type {(state: State) => boolean} Whether the values on show were refused, and have been edited since. */
export function isRefusalOutdated(state) {
  const { submission, values } = front(state);
  return !!submission?.answer?.problems && !matches(values, submission.values);
}

/** @type {(state: State) => Problem[]} The problems to mark at their fields. */
export function problemsOf(state) {
  const { call, traits } = state;
  const side = front(state);
  // A live form does not mark an empty field that the person has not reached yet.
  const live = side.submission ? [] : (side.preview?.answer.problems ?? []).filter((one) => !isMissing(one));
  // A call that is not on show may need a private value, which only the person can give.
  const asked = unresolvedProblems(call?.isShown ? undefined : call).filter(({ field }) =>
    traits.shared.includes(field),
  );
  return [...unresolvedProblems(side), ...live, ...asked];
}

/** @type {(problems: Problem[], wording: Wording, key?: string) => string} */
function listOf(problems, { say, labelOf }, key = "invalid") {
  const labels = new Set(problems.flatMap(({ field }) => labelOf(field) ?? []));
  const lines = problems
    .filter(({ field }) => !labelOf(field))
    .map(({ field, message }) => (field ? `${field}: ${message}` : message));
  if (labels.size) lines.push(say(key, { fields: [...labels].join(", ") }));
  return lines.join("\n");
}

/** @type {(answer: Answer, wording: Wording) => string} What a live form says in place of a status line. */
export function noteFor({ status, summary, problems }, wording) {
  if (!problems) return summary || (status === "ok" ? "" : wording.say("error"));
  const wrong = problems.filter((one) => !isMissing(one));
  return `${listOf(problems.filter(isMissing), wording, "missing")}\n${listOf(wrong, wording)}`.trim();
}

/** @type {(answer: Answer, wording: Wording) => string} */
export function outcomeOf({ status, summary, problems, isUnknown }, wording) {
  if (problems) return listOf(problems, wording);
  if (status === "ok") return summary ?? wording.say("done");
  return sentences(!isUnknown && wording.say("error"), summary);
}

/** @type {(state: State, call: Call, wording: Wording) => string} Names what is cleared, and the changes that look like fields left alone. */
function reviewOf({ traits }, { values, passed }, { say, labelOf, cleared }) {
  const emptied = cleared?.() ?? [];
  const unseen = traits.optional.filter(
    (name) => passed.includes(name) && same(values[name], traits.defaults[name]),
  );
  const others = unseen.map((name) => labelOf(name) ?? name).filter((label) => !emptied.includes(label));
  return sentences(
    say("review"),
    others.length > 0 && say("alsoSets", { fields: others.join(", ") }),
    emptied.length > 0 && say("clears", { fields: emptied.join(", ") }),
  );
}

/** @type {(state: State, wording: Wording) => string} What stands above the fields: an agent's part in the values on show. */
export function messageOf(state, wording) {
  const { call, own, cancellation = [] } = state;
  const { say } = wording;
  const side = front(state);
  if (side === call && call.phase === "review")
    return sentences(reviewOf(state, call, wording), listOf(unresolvedProblems(call), wording));
  const isFilledIn = side === call || own.isAdopted || own.fromAgent.length > 0;
  const filling = isGuarded(state) && !side.submission ? "review" : "filledIn";
  return sentences(...cancellation.map((key) => say(key)), isFilledIn && say(filling));
}

/** @type {(state: State, side: Side, wording: Wording) => {name?: Name, text?: string}} */
function progressOf(state, side, wording) {
  const { call, traits } = state;
  const { say } = wording;
  const { submission } = side;
  const problems = listOf(unresolvedProblems(side), wording);
  if (side === call && call.phase === "review")
    return { name: "review", text: problems || reviewOf(state, call, wording) };
  if (!submission) return {};
  if (isUnderWay(submission)) {
    // In a native form, a call is `busy` only once the site's script has taken it.
    const isActive =
      side === call && submission.phase === "checking" && (traits.isNative || call.phase === "checking");
    return isActive ? { name: "active", text: say("active") } : { name: "busy", text: say("busy") };
  }
  const { answer, values } = submission;
  if (answer?.problems) return problems ? { name: "error", text: problems } : {};
  // Values that a script's reset has cleared are no change of the person's. Those that Undo has brought back are.
  const isChanged = side.edited.length > 0 || (side === state.own && !!state.own.isRestored);
  const isOvertaken = isChanged && !matches(side.values, values);
  if (isOvertaken && !traits.hasEffect) return {};
  const outcome = answer ? outcomeOf(answer, wording) : sentences(say("left"), say("unknown"));
  return {
    name: answer?.status === "ok" ? "done" : "error",
    text: sentences(outcome, isOvertaken && say("changedSince")),
  };
}

/**
 * @param {State} state
 * @param {Wording} wording
 * @returns {{name?: Name, tone?: Name, text: string}} `tone` is what `text` is about. `name` also follows a call that is not on show
 */
export function statusOf(state, wording) {
  const { call, remark, moves } = state;
  const { say } = wording;
  const side = front(state);
  const progress = progressOf(state, side, wording);
  const remarks = remark?.keys.map((key) => say(key)) ?? [];
  const isPending = isOpen(call) && side === call ? true : isUnderWay(side.submission);
  const isToldInstead = remark && !remark.isAside && !isPending;
  const tone = isToldInstead ? (remark.isError ? "error" : undefined) : progress.name;
  const warning = side === call && call.hasInterrupted && sentences(say("interrupted"), say("unknown"));
  const text = sentences(!isToldInstead && progress.text, !isToldInstead && warning, ...remarks, moves);
  const behind = call && side !== call ? progressOf(state, call, wording).name : undefined;
  return { name: isOpen(call) && !isPending ? behind : (tone ?? behind), tone, text };
}
