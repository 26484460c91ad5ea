import { runGeneratedForms } from "../generated/generated-forms.js";

export { resume } from "../generated/generated-forms.js";

runGeneratedForms();
