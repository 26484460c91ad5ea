// Turns JSON into the values that templates read: `data`, as `forms/spec/tables/nested.py` writes it, and replies.

import { isMapping, parseExactly } from "../nested.js";
import { TypedNumber } from "../numbers.js";
import { hasDataFile } from "../spec.js";
import { unmarked } from "./unmarked.js";

/** @import {Host, Spec} from "../types.js" */

/** @type {(value: any, numbers: Map<string, TypedNumber>) => any} Equal numbers share one object, so that they work as keys. */
function decoded(value, numbers) {
  if (Array.isArray(value)) return value.map((item) => decoded(item, numbers));
  if (value?.keys) {
    const [keys, values] = decoded([value.keys, value.values], numbers);
    const pairs = keys.map((/** @type {any} */ key, /** @type {number} */ at) => [key, values[at]]);
    return Object.assign(new Map(pairs), { isFacts: true });
  }
  const typed = typeof value === "number" ? `${value}` : value?.number;
  if (!typed) return value;
  // Two files may mean different numbers by "1.200".
  const key = `${typed} ${value.value} ${value.doubt}`;
  if (!numbers.has(key))
    numbers.set(key, Object.assign(new TypedNumber(typed, value.value), { isInDoubt: !!value.doubt }));
  return numbers.get(key);
}

/** @type {(spec: Spec, host: Host) => Promise<void>} Fills `host.data`, once. */
export async function loadData(spec, host) {
  if (host.data.size) return;
  const pairs = hasDataFile(spec) ? await host.dataFile() : (spec.data ?? []);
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
