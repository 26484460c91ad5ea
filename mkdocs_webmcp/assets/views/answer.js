// Draws an answer for a person, by the kind of its view.

import { features } from "../core/features.js";
import { drawLink } from "./link.js";
import { drawOutput, drawParts } from "./output.js";

/** @import {Answer, Host, Spec, View} from "../core/types.js" */
/** @import {TableState} from "./table.js" */
/** @import {Node} from "./tree.js" */

/** @type {(spec: Spec, view: View, host: Host, table: TableState) => Node} */
function drawView(spec, view, host, table) {
  switch (view.kind) {
    case "text":
      return ["div", { class: `webmcp-text${view.isCode ? " webmcp-code" : ""}`, dir: "auto" }, view.text];
    case "output":
      return drawOutput(view.text, host.say);
    case "parts":
      return drawParts(view.parts, host.say);
    case "command":
      return features.requests.drawCommand(view.text, host.say);
    case "link":
      return drawLink(view.href, spec.link?.target);
    case "table":
      // A table that stands in the page is filtered where it is.
      return spec.lookup.headers ? undefined : features.lookups.drawRows(spec, view, host, table);
    case "reply":
      return features.requests.drawReply(view, host.say);
    case "file":
      return features.requests.drawFile(view, host.say);
  }
}

/** @type {(note: NonNullable<Answer["notes"]>[0]) => Node} */
const drawNote = ({ level, nodes }) => ["div", { class: `webmcp-${level}`, role: "note" }, ...nodes];

/** @type {(spec: Spec, answer: Answer, host: Host, table?: TableState) => Node[]} */
export function drawAnswer(spec, { view, notes }, host, table = {}) {
  /** @type {Node[]} */
  const nodes = [
    view && drawView(spec, view, host, table),
    notes && ["div", { class: "webmcp-notes" }, ...notes.map(drawNote)],
  ];
  return nodes.filter(Boolean);
}
