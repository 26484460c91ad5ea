import { provide } from "../generated/generated-forms.js";
import { nestsOf } from "../lists/nest.js";

provide("lists", { nestsOf });
