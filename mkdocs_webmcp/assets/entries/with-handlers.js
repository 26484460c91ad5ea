import * as handlers from "../core/behaviors/handler.js";
import { provide } from "../generated/generated-forms.js";

provide("handlers", handlers);
