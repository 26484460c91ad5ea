// The evaluator, for a form whose templates use only the number filters.

import filters from "../core/number-filters.js";
import { evaluator } from "../core/template.js";

export default { evaluate: evaluator(filters) };
