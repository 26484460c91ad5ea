// The JSON of a setting that the person has not finished. Its editor writes `?` for a value that cannot be read, and
// before a name that is missing or repeated. The whole is then no JSON, so it never gives a file.

import { parse, parseExactly } from "../base/nested.js";
import { stringify } from "../base/numbers.js";

/** Real text never has this character. */
const MARK = "\ufdd0";
const STRING_OR_MARKED = /(\??)"([^"\\]*(?:\\.[^"\\]*)*)"(:?)|\?/g;
const MARKED_KEY = /"((?:[^"\\\n]|\\.)*)\ufdd0\d+":/g;

/** @type {(text: string) => string} */
export const unreadable = (text) => `?${text}`;

/** @type {(key: string) => string} The name that the person gave, which `readUnfinished` may have made unique. */
export const typedName = (key) => key.split(MARK)[0];

/** @type {(text: string) => {value: unknown} | undefined} A value that cannot be read is NaN. Undefined if the JSON is broken otherwise. */
export function readUnfinished(text) {
  const json = text.replace(STRING_OR_MARKED, (token, mark, name, colon, at) =>
    token === "?" ? `"${MARK}"` : mark && colon ? `"${name}${MARK}${at}":` : token,
  );
  if (parse(json) === undefined) return undefined;
  return { value: parseExactly(json, (part) => (part === MARK ? Number.NaN : part)) };
}

/** @type {(value: unknown) => string} */
export const writeUnfinished = (value) =>
  stringify(value, (part) => (Number.isNaN(part) ? MARK : part), 2)
    .replace(MARKED_KEY, '?"$1":')
    .replaceAll(`"${MARK}"`, "?");
