// `notes` beside an answer that has no parts.

import { withNotes } from "../core/output-parts.js";
import { drawNotes } from "../views/parts.js";

/** @type {import("../form/session.js").Script} */
export default { annotate: withNotes, drawNotes };
