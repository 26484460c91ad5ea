import "./with-calculations.js";
import "./with-conditions.js";
import "./with-documents.js";
import "./with-editors.js";
import "./with-lists.js";
import "./with-reference.js";
import "./with-schemas.js";
import "./with-sequences.js";
import "./with-sharing.js";
import "./with-split.js";
import { runView } from "../chat/view.js";

runView();
