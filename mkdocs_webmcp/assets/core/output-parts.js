// `output` as a list of parts, and the `notes` that go beside any answer.

import { evaluateMarked, nodesOf, textOf } from "./templates/marked.js";

/** @import {Needs, Tree, Values} from "./types.js" */
/** @typedef {{title: string, file: string, language: string, nodes: any[]}} Part */

/** @type {(values: Values, needs: Needs) => (item: {if?: Tree}) => boolean} */
const isShown = (values, needs) => (item) =>
  item.if === undefined || Boolean(needs.evaluate(item.if, values, needs));

/** @type {(part: Part) => string} */
function fenced({ title, file, language, nodes }) {
  const text = textOf(nodes);
  const fence = (text.match(/`{3,}/g) ?? []).reduce(
    (longest, run) => (run.length < longest.length ? longest : `${run}\``),
    "```",
  );
  const heading = title && file ? `${title} (${file})` : title || file;
  return `${heading && `${heading}:\n`}${fence}${language}\n${text}\n${fence}`;
}

/** @type {Needs["perform"]} */
export function outputParts({ output: { parts = [] }, marks = [] }, values, needs) {
  const line = (/** @type {Tree} */ tree) =>
    `${needs.evaluate(tree ?? "", values, needs)}`.replace(/[\p{C}\s]+/gu, " ").trim();
  const shown = parts.filter(isShown(values, needs)).map((part) => ({
    title: line(part.title),
    file: line(part.file),
    language: part.language ?? "",
    nodes: nodesOf(evaluateMarked(part.template, values, needs), marks),
  }));
  return { text: shown.map(fenced).join("\n\n"), view: shown };
}

/** @type {NonNullable<Needs["annotate"]>} */
export function withNotes(result, { notes = [], marks = [] }, values, needs) {
  const linked = marks.map(
    /** @returns {import("./templates/marked.js").Mark} */ ([tag, attributes]) => [
      tag,
      attributes.href ? { href: needs.resolve(attributes.href, needs.urlOf("page")) ?? "" } : attributes,
    ],
  );
  const shown = notes
    .filter(isShown(values, needs))
    .map(({ level, text }) => ({ level, nodes: nodesOf(evaluateMarked(text, values, needs), linked) }));
  const lines = shown.map(({ level, nodes }) => needs.say(level, { text: textOf(nodes) }));
  const isObject = /^{.*}$/.test(result.text) && result.summary !== undefined;
  const text = isObject
    ? `${result.text.slice(0, -1)},"notes":${JSON.stringify(lines)}}`
    : [result.text, ...lines].filter(Boolean).join("\n\n");
  return lines.length ? { ...result, text, notes: shown } : result;
}
