import { judge } from "../core/json-schema/judge.js";
import { settingsOf } from "../core/json-schema/settings.js";
import * as blanks from "../fields/blanks.js";
import { provide } from "../generated/generated-forms.js";

provide("schemas", { judge, settingsOf, ...blanks });
