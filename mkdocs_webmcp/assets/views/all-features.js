// Every feature of the core, and the code that draws its answers.

import "../core/all-features.js";
import { addFeature } from "../core/features.js";
import * as replies from "./reply.js";
import { drawRows } from "./table.js";

addFeature("lookups", { drawRows });
addFeature("requests", replies);
