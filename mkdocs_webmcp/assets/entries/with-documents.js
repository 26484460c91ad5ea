import * as documents from "../core/templates/documents.js";
import { provide } from "../generated/generated-forms.js";

provide("documents", documents);
