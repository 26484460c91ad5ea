// The evaluator with its filters.

import numberFilters from "../core/number-filters.js";
import { evaluator } from "../core/template.js";
import textFilters from "../core/text-filters.js";

export default { evaluate: evaluator({ ...textFilters, ...numberFilters }) };
