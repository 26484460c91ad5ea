import * as schemas from "../core/json-schema/judge.js";
import { provide } from "../generated/generated-forms.js";

provide("schemas", schemas);
