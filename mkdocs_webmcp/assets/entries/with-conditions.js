import { withAvailableOptions } from "../core/conditions/explain.js";
import { settle, settleUntilError } from "../core/conditions/settle.js";
import { movesIn, withWhatItSets } from "../fields/moves.js";
import { provide } from "../generated/generated-forms.js";

provide("conditions", { movesIn, settle, settleUntilError, withAvailableOptions, withWhatItSets });
