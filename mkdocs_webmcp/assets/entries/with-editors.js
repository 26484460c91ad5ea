import { editorsOf } from "../editors/editor.js";
import { provide } from "../generated/generated-forms.js";

provide("editors", { editorsOf });
