import { judge } from "../core/json-schema/judge.js";
import { settingsOf } from "../core/json-schema/settings.js";
import { readUnfinished, writeUnfinished } from "../core/json-schema/unfinished.js";
import * as blanks from "../fields/blanks.js";
import { provide } from "../generated/generated-forms.js";

provide("schemas", { judge, readUnfinished, settingsOf, writeUnfinished, ...blanks });
