// What a template needs to calculate. `forms/markup/features.py` has the names of the operators and the filters.

export { ARITHMETIC, add, multiply, total } from "./arithmetic.js";
export { default as numberFilters } from "./number-filters.js";
