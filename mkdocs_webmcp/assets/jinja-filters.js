// The evaluator with its filters.

import numberFilters from "./number-filters.js";
import { evaluator } from "./template.js";
import textFilters from "./text-filters.js";

export default evaluator({ ...textFilters, ...numberFilters });
