import "../views/all-features.js";
import { run } from "../engine/run.js";

// Python evaluates this bundle as a plain script, which can export nothing.
Object.assign(globalThis, { run });
