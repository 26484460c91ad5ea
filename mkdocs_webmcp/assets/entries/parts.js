// `output` as parts. It takes the place of output.js.

import { outputParts, withNotes } from "../core/output-parts.js";
import { offerCopy } from "../views/output.js";
import { drawNotes, drawParts, offerDownload } from "../views/parts.js";

/** @type {import("../form/session.js").Script} */
export default {
  perform: outputParts,
  annotate: withNotes,
  draw: drawParts,
  drawNotes,
  connect(session) {
    offerCopy(session);
    offerDownload(session);
  },
};
