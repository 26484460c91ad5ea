// The evaluator, for a form whose templates use only the text filters.

import { evaluator } from "../core/templates/template.js";
import filters from "../core/templates/text-filters.js";

export default { evaluate: evaluator(filters) };
