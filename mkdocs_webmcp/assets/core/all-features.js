// Gives the core every feature, for the programs that run any form: the engine and the server.

import { addFeature } from "./features.js";
import * as schemas from "./json-schema/judge.js";
import { lookup } from "./lookups/lookup.js";
import { commandFor } from "./requests/curl.js";
import { request } from "./requests/fetch.js";
import { wrongPrivateValues } from "./requests/request.js";
import * as documents from "./templates/documents.js";

addFeature("documents", documents);
addFeature("lookups", { lookup });
addFeature("requests", { commandFor, request, wrongPrivateValues });
addFeature("schemas", schemas);
