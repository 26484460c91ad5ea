// What a template needs to calculate: the arithmetic, and the filters for numbers and lists, which build on it.
// `forms/markup/features.py` has the same names.

export { ARITHMETIC } from "./arithmetic.js";
export { default as listFilters } from "./list-filters.js";
export { default as numberFilters } from "./number-filters.js";
