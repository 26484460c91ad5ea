// The evaluator, for a form whose templates use only the number filters.

import filters from "../core/templates/number-filters.js";
import { evaluator } from "../core/templates/template.js";

export default { evaluate: evaluator(filters) };
