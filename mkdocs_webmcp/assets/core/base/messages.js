// Phrases, the two kinds of error, and the answer to an error.

/** @import {Answer, Problem} from "../types.js" */

/** @type {(words: Record<string, string>, key: string, values?: Record<string, unknown>) => string} */
export const phrase = (words, key, values = {}) =>
  (words[key] ?? key).replace(/{(\w+)}/g, (_, name) => String(values[name]));

export const MOST_LISTED = 30;

/** @type {(options: unknown[], most?: number) => string} */
export const listed = (options, most = MOST_LISTED) =>
  options
    .slice(0, most)
    .map((one) => JSON.stringify(one))
    .join(", ") + (options.length > most ? ", …" : "");

/** @type {(problems: Problem[], asLines?: boolean) => Error} An error for values that the caller can correct. */
export function refusal(problems, asLines) {
  const parts = problems.map(({ field, path = field, message, advice }) => {
    const text = advice ? `${message} ${advice}` : message;
    return path ? `${path} (${text})` : text;
  });
  return Object.assign(new Error(`Validation failed: ${parts.join(asLines ? ",\n" : ", ")}`), { problems });
}

/**
 * An error for anything else that a reader should be told of.
 * @param {string} plain for the reader
 * @param {string} [technical] for the agent
 */
export const failure = (plain, technical = plain) => Object.assign(new Error(technical), { plain });

/** @type {(error: any) => Answer} Goes by the error's keys, since it may come from another bundle or a handler. */
function bareAnswerFor(error) {
  const { problems, plain, isUnknown, name, message = String(error) } = error ?? {};
  if (problems) return { status: "invalid", text: message, problems };
  // A `TypeError` and its like are bugs, and mean nothing to a reader.
  const summary = plain ?? (/^(Type|Reference|Syntax)Error/.test(name) ? "" : message);
  return { status: "error", text: `Error: ${message}`, summary, ...(isUnknown && { isUnknown }) };
}

/** @type {(error: any) => Answer} A failed request may have notes and its reply `beside` it. */
export function answerFor(error) {
  const { notes, lines, view } = error?.beside ?? {};
  const answer = { ...bareAnswerFor(error), ...(view && { view }) };
  return notes?.length ? { ...answer, text: [answer.text, ...lines].join("\n\n"), notes } : answer;
}

// What a problem is about.

const MISSING = ["required", "choose", "tick", "needed", "atLeastOne", "addOne", "chooseFile"];

/** @type {(problem: Problem) => boolean} Whether it only says that a field is still empty. */
export const isMissing = ({ code = "" }) => MISSING.includes(code);
