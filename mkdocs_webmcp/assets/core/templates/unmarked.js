// Keeps the characters of marks (see `marked.js`) out of text that is not the author's.

import { isMapping } from "../nested.js";

/** @type {(value: any) => any} Reaches the keys and the values within lists and objects. */
export function unmarked(value) {
  if (typeof value === "string") return value.replace(/[\ufdd0-\ufdd2]/g, "\ufffd");
  if (Array.isArray(value)) return value.map(unmarked);
  return isMapping(value) ? Object.fromEntries(unmarked(Object.entries(value))) : value;
}
