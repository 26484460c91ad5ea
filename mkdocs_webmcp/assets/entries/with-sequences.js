import listFilters from "../core/templates/list-filters.js";
import { provide } from "../generated/generated-forms.js";

provide("sequences", listFilters);
