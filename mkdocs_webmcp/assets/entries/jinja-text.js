// The evaluator, for a form whose templates use only the text filters.

import { evaluator } from "../core/template.js";
import filters from "../core/text-filters.js";

export default { evaluate: evaluator(filters) };
