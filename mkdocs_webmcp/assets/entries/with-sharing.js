import { provide } from "../generated/generated-forms.js";
import * as sharing from "../generated/links.js";

provide("sharing", sharing);
