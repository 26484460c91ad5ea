// The evaluator with its filters.

import { withListFilters } from "../core/templates/list-filters.js";
import numberFilters from "../core/templates/number-filters.js";
import { evaluator } from "../core/templates/template.js";
import textFilters from "../core/templates/text-filters.js";

export default { evaluate: evaluator(withListFilters({ ...textFilters, ...numberFilters })) };
