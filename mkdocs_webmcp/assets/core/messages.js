// Phrases, and the two kinds of error. Those are told apart by their keys, since each bundle has a copy.

/** @param {import("./types.js").Problem[]} problems */
export function refusal(problems) {
  const listed = problems.map(({ field, message }) => (field ? `${field} (${message})` : message));
  return Object.assign(new Error(`Validation failed: ${listed.join(", ")}`), { problems });
}

/**
 * @param {string} plain for the reader
 * @param {string} [technical] for the agent
 */
export const failure = (plain, technical = plain) => Object.assign(new Error(technical), { plain });

/** @type {(words: Record<string, string>, key: string, values?: Record<string, unknown>) => string} */
export const phrase = (words, key, values = {}) =>
  (words[key] ?? key).replace(/{(\w+)}/g, (_, name) => String(values[name]));
