// Turns JSON into the values that templates read: `data`, as `forms/spec/tables/nested.py` writes it, and replies.

import { numberFrom, TypedNumber } from "../numbers.js";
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
export function parseForTemplates(json) {
  /** @type {unknown[]} The engine's `JSON.parse` does not tell a number's digits, so each is replaced by its index here. */
  const numbers = [];
  const indexed = json.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, (token) =>
    token[0] === '"' ? token : `${numbers.push(numberFrom(token, /^-?\d+$/.test(token))) - 1}`,
  );
  return JSON.parse(indexed, (_, value) => {
    if (typeof value === "number") return numbers[value];
    if (typeof value === "string") return unmarked(value);
    if (!value || typeof value !== "object" || Array.isArray(value)) return value;
    const members = new Map(Object.entries(value).map(([key, member]) => [unmarked(key), member]));
    return Object.assign(members, { isFacts: true });
  });
}
