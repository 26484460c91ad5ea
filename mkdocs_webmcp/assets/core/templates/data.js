// Turns JSON into the values that templates read: `data`, as `forms/spec/data/nested.py` writes it, and replies.

import { isMapping, parseExactly } from "../base/nested.js";
import { TypedNumber } from "../base/numbers.js";
import { NotANumber, TruthWord, Version } from "./scalars.js";

/** @import {Host, Spec} from "../types.js" */

/** As 3.10, which is another version than 3.1. */
const MAY_BE_VERSION = /^\d+\.[1-9]\d*0$/;

/** @type {(encoded: any) => unknown} `forms/spec/data/scalars.py` lists the shapes. */
function scalar({ version, word, truth, notNumber, number, value, doubt = false, certain = false }) {
  if (version) return new Version(version);
  if (word) return new TruthWord(word, truth);
  if (notNumber !== undefined) return new NotANumber(notNumber);
  const isCertain = certain || !(doubt || value || MAY_BE_VERSION.test(number));
  return Object.assign(new TypedNumber(number, value), { isInDoubt: doubt, isCertain });
}

/** @type {(value: any, scalars: Map<string, unknown>) => any} Equal scalars share one object, so that they work as keys. */
function decoded(value, scalars) {
  if (Array.isArray(value)) return value.map((item) => decoded(item, scalars));
  if (value?.keys) {
    const [keys, values] = decoded([value.keys, value.values], scalars);
    const pairs = keys.map((/** @type {any} */ key, /** @type {number} */ at) => [key, values[at]]);
    return Object.assign(new Map(pairs), { isFacts: true });
  }
  const isWhole = typeof value === "number";
  if (!isWhole && !isMapping(value)) return value;
  const key = isWhole ? `${value}` : JSON.stringify(value);
  if (!scalars.has(key)) scalars.set(key, scalar(isWhole ? { number: key } : value));
  return scalars.get(key);
}

/** @type {(spec: Spec, host: Host) => Promise<void>} Fills `host.data`, once. */
export async function loadData(spec, host) {
  if (host.data.size) return;
  const pairs = spec.hasDataFile ? await host.dataFile() : (spec.data ?? []);
  // Another call may have filled it meanwhile.
  if (!host.data.size) for (const [name, value] of decoded(pairs, new Map())) host.data.set(name, value);
}

/** @type {(json: string) => unknown} Takes valid JSON. A 64-bit id prints exactly, and no escape can spell a mark. */
export const parseForTemplates = (json) =>
  parseExactly(json, (value) => {
    if (typeof value === "string") return unmarked(value);
    if (!isMapping(value)) return value;
    const members = new Map(Object.entries(value).map(([key, member]) => [unmarked(key), member]));
    return Object.assign(members, { isFacts: true });
  });

// Keeps the characters of marks (see `marked.js`) out of text that is not the author's.

/** @type {(value: any) => any} Reaches the keys and the values within lists and objects. */
export function unmarked(value) {
  if (typeof value === "string") return value.replace(/[\ufdd0-\ufdd2]/g, "\ufffd");
  if (Array.isArray(value)) return value.map(unmarked);
  return isMapping(value) ? Object.fromEntries(unmarked(Object.entries(value))) : value;
}
