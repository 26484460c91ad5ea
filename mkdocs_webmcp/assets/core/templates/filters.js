// Applies a filter, and counts the work that it does.

import { features } from "../features.js";
import { fail, items } from "./operations.js";
import textFilters from "./text-filters.js";

/** @type {import("./operations.js").Functions} */
const documentFilters = {
  toyaml: (value) => features.documents.toYaml(value),
  totoml: (value) => features.documents.toToml(value),
};

/** @type {(value: any) => number} */
const sizeOf = (value) => value?.size ?? value?.length ?? 0;

/**
 * @param {string} name
 * @param {any[]} operands
 * @param {(steps: number) => void} spend throws once the template has taken too many steps
 * @returns {any}
 */
export function applyFilter(name, [subject, ...rest], spend) {
  // `list | map("round", 2)` is compiled to `each`, with the operands list, "round" and 2.
  if (name === "each") {
    return items(subject).map((item) => {
      const result = applyFilter(rest[0], [item, ...rest.slice(1)], spend);
      spend(1 + sizeOf(result));
      return result;
    });
  }
  const listFilters = features.sequences ?? {};
  const numberFilters = features.calculations?.numberFilters ?? {};
  // Only a table's own keys count, since a spec may name "constructor".
  const filters =
    [textFilters, documentFilters, numberFilters, listFilters].find((one) => Object.hasOwn(one, name)) ??
    fail(`there is no filter ${name}`);
  // `selectattr("name", "in", other)` walks `other` for each item.
  if (filters === listFilters) spend(sizeOf(subject) * (rest[1] === "in" ? sizeOf(rest[2]) : 1));
  const result = filters[name](subject, ...rest);
  if (name === "range") spend(result.length);
  return result;
}
