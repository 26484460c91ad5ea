// Comparing and picking what fields hold.

import { parse, rootOf } from "../core/base/nested.js";

/** @import {Texts} from "./types.js" */

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => a === b || JSON.stringify(a) === JSON.stringify(b);

/** @type {(...lists: string[][]) => string[]} */
export const union = (...lists) => [...new Set(lists.flat())];

/** @type {(names: string[], others: string[]) => string[]} */
export const without = (names, others) => names.filter((name) => !others.includes(name));

/** @type {(a: Texts, b: Texts) => string[]} The fields of `a` that hold something else in `b`. */
export const differing = (a, b) => Object.keys(a).filter((name) => !same(a[name], b[name]));

/** @type {(a: Texts, b: Texts) => boolean} */
export const matches = (a, b) => !differing(a, b).length;

/** @type {(texts: Texts, names: string[]) => Texts} */
export const pick = (texts, names) =>
  Object.fromEntries(Object.entries(texts).filter(([name]) => names.includes(name)));

/** @type {(texts: Texts, names: string[]) => Texts} */
export const omit = (texts, names) => pick(texts, without(Object.keys(texts), names));

/** @type {(a: any, b: any, path: string) => boolean} `path` leads into two entries of one field, as `[1].login` does. */
function differsWithin(a, b, path) {
  if (!path) return !same(a, b);
  const [step, row] = /^\[(\d+)\]/.exec(path) ?? [];
  // Once a row is removed, the index may mean another.
  if (step) return b?.length > a?.length || differsWithin(a?.[row], b?.[row], path.slice(step.length));
  const member = rootOf(path.slice(1), Object.keys({ ...a, ...b }));
  return member !== undefined && differsWithin(a?.[member], b?.[member], path.slice(member.length + 1));
}

/** @type {(now: Texts, before: Texts, path: string) => boolean} `path` is a field's name, or leads into a list or an object. */
export function differsAt(now, before, path) {
  const name = rootOf(path, Object.keys(now));
  if (name === undefined || same(now[name], before[name])) return false;
  // A field that still had its default has no entry to compare with.
  const [a, b] = [now, before].map((texts) => parse(texts[name]?.[0] ?? ""));
  return name === path || !b || differsWithin(a, b, path.slice(name.length));
}

/** @type {(entry: unknown) => string[]} */
const textsWithin = (entry) =>
  entry && typeof entry === "object" ? Object.values(entry).flatMap(textsWithin) : entry ? [`${entry}`] : [];

/** @type {(text: string) => string[]} A list or an object holds many texts. */
const partsOf = (text) => textsWithin((/^[[{]/.test(text) && parse(text)) || text);

/**
 * Whether `after` may still have some of `before`, as "Dear Sir" has of "Dear sr". In doubt, it has.
 * @type {(before: string, after: string) => boolean}
 */
export function leavesTrace(before, after) {
  const earlier = partsOf(before);
  return partsOf(after).some((now) =>
    earlier.some(
      (was) => now[0] === was[0] || now.at(-1) === was.at(-1) || now.includes(was) || was.includes(now),
    ),
  );
}
