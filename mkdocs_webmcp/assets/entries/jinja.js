// The evaluator, for a form whose templates use no filter.

import { evaluator } from "../core/templates/template.js";

export default { evaluate: evaluator({}) };
