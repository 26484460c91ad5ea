import { provide } from "../generated/generated-forms.js";
import { keepFocusedCopies } from "../operations/access.js";
import { openOperationsWhenWanted } from "../operations/opening.js";
import { create, isAsleep, wakeOpenedForms } from "../operations/sleep.js";

openOperationsWhenWanted();
wakeOpenedForms();
keepFocusedCopies();
provide("operations", { create, isAsleep });
