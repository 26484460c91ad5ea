import { lookup } from "../core/lookups/lookup.js";
import { provide } from "../generated/generated-forms.js";
import { followLinkToRow, showAllRows } from "../lookups/all-rows.js";
import { PageTable } from "../lookups/page-table.js";
import { drawRows } from "../views/table.js";

provide("lookups", { drawRows, followLinkToRow, lookup, PageTable, showAllRows });
