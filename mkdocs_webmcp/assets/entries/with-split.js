import { Pane } from "../answers/pane.js";
import { Tabs } from "../answers/tabs.js";
import { provide } from "../generated/generated-forms.js";

provide("split", { Pane, Tabs });
