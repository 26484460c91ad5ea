import { provide } from "../generated/generated-forms.js";
import { Reference } from "../reference/reference.js";

provide("reference", { Reference });
