// Gives the core every feature, for the programs that run any form: the engine and the server.

import * as handlers from "./behaviors/handler.js";
import { settleUntilError } from "./conditions/settle.js";
import { addFeature } from "./features.js";
import { judge } from "./json-schema/judge.js";
import { settingsOf } from "./json-schema/settings.js";
import { readUnfinished, writeUnfinished } from "./json-schema/unfinished.js";
import { lookup } from "./lookups/lookup.js";
import { commandFor } from "./requests/curl.js";
import { request } from "./requests/fetch.js";
import { wrongPrivateValues } from "./requests/request.js";
import * as calculations from "./templates/calculations.js";
import * as documents from "./templates/documents.js";
import listFilters from "./templates/list-filters.js";

addFeature("calculations", calculations);
addFeature("conditions", { settleUntilError });
addFeature("documents", documents);
addFeature("handlers", handlers);
addFeature("lookups", { lookup });
addFeature("requests", { commandFor, request, wrongPrivateValues });
addFeature("schemas", { judge, readUnfinished, settingsOf, writeUnfinished });
addFeature("sequences", listFilters);
