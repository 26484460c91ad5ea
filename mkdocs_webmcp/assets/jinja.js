// The evaluator, for a form whose templates use no filter.

import { evaluator } from "./template.js";

export default evaluator({});
