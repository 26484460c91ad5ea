import { judge } from "../core/json-schema/judge.js";
import * as blanks from "../fields/blanks.js";
import { provide } from "../generated/generated-forms.js";

provide("schemas", { judge, ...blanks });
