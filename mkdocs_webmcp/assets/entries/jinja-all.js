// The evaluator with its filters.

import { withListFilters } from "../core/list-filters.js";
import numberFilters from "../core/number-filters.js";
import { evaluator } from "../core/template.js";
import textFilters from "../core/text-filters.js";

export default { evaluate: evaluator(withListFilters({ ...textFilters, ...numberFilters })) };
