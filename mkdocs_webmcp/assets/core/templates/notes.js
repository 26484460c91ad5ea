// `notes`: what goes beside any behavior's answer.

import { parse } from "../base/nested.js";
import { isShown } from "./evaluate.js";
import { evaluateMarked, nodesOf, textOf } from "./marked.js";

/** @import {Host, Result, Spec, Values} from "../types.js" */
/** @typedef {NonNullable<Spec["notes"]>[0] & {reads?: string[], followsFailure?: boolean}} Note */
/** @typedef {Record<string, any>} Outcome how a request ended: `reply`, `status` and `failed` */

const OTHER_SCHEME = /^(?!\s*(https?|mailto):)[^/?#:]*:/i;

/** @type {(node: any, host: Host) => any} An agent needs a link's whole URL. One that cannot be followed becomes text. */
function withWholeUrls(node, host) {
  if (!Array.isArray(node)) return node;
  const [tag, attributes, ...children] = node;
  // A URL that the template prints is the link's first child.
  const url = attributes.href === "" ? textOf(children.splice(0, 1)).trim() : attributes.href;
  const href = url && !OTHER_SCHEME.test(url) && host.resolve(url, host.urlOf("page"));
  const inner = children.map((child) => withWholeUrls(child, host));
  return href ? [tag, { href }, ...inner] : [tag === "a" ? "span" : tag, {}, ...inner];
}

/** @type {(spec: Spec, values: Values, host: Host, outcome: Outcome) => {notes: NonNullable<Result["notes"]>, lines: string[]}} */
export function notesFor(spec, values, host, outcome) {
  // Once a request or a handler has acted, an error would invite the agent to call again.
  const hasActed = spec.behavior === "fetch" || (spec.behavior === "handler" && spec.effect !== "read-only");
  const notes = (spec.notes ?? []).flatMap((/** @type {Note} */ note) => {
    const { level, text, reads = [], followsFailure } = note;
    try {
      const known = { ...values, ...Object.fromEntries(reads.map((name) => [name, outcome[name]])) };
      if ((outcome.failed && !followsFailure) || !isShown(note, known, host)) return [];
      const nodes = nodesOf(evaluateMarked(text, known, host), spec.marks ?? []);
      return [{ level, nodes: nodes.map((node) => withWholeUrls(node, host)) }];
    } catch (error) {
      if (!hasActed) throw error;
      const warning = host.say("unformatted", { reason: Object(error).message });
      return outcome.failed ? [] : [{ level: "warning", nodes: [warning] }];
    }
  });
  return { notes, lines: notes.map(({ level, nodes }) => host.say(level, { text: textOf(nodes) })) };
}

/** @type {(result: Result & {outcome?: Outcome}, spec: Spec, values: Values, host: Host) => Result} */
export function withNotes({ outcome = {}, ...result }, spec, values, host) {
  const { notes, lines } = notesFor(spec, values, host, outcome);
  if (!notes.length) return result;
  // A lookup's or a server's JSON must stay JSON, so the notes become one of its keys.
  const data = /^{.*}$/.test(result.text) && result.summary !== undefined && parse(result.text);
  const comma = Object.keys(data || {}).length ? "," : "";
  const text =
    data && !("notes" in data)
      ? `${result.text.slice(0, -1)}${comma}"notes":${JSON.stringify(lines)}}`
      : [result.text, ...lines].filter(Boolean).join("\n\n");
  return { ...result, text, notes };
}
