import * as calculations from "../core/templates/calculations.js";
import { provide } from "../generated/generated-forms.js";

provide("calculations", calculations);
