import { output } from "../core/output.js";
import { drawOutput, offerCopy } from "../views/output.js";

/** @type {import("../form/session.js").Script} */
export default { perform: output, draw: drawOutput, connect: offerCopy };
