// The file that a form from a JSON Schema writes, and what is wrong with it.

import { listed } from "../base/messages.js";
import { isMapping, pathTo } from "../base/nested.js";
import { nearest } from "../fields/arguments.js";
import { asSent } from "../fields/spec.js";

/** @import {Field, Problem, Say, Spec, Value, Values} from "../types.js" */
/** @import {Objection, Verdict} from "./verdict.js" */

const MOST_NAMES = 100;
const MOST_NOTED = 10;

/** @type {(spec: Spec) => Field} The file as one field: an object of the fields that make it, or the field `value`. */
export function fileField({ fields, settings }) {
  const byName = new Map(fields.map((field) => [field.name, field]));
  const named = (settings?.keys ?? []).flatMap((key) => byName.get(key) ?? []);
  if (settings?.isValue) return named[0];
  const members = [...named, ...fields.filter((field) => field.rest)];
  return { name: "", type: "fieldset", kind: "object", fields: members, judged: {} };
}

/** @type {(file: Field, values: Values) => Value} */
export const valueOfFile = (file, values) => (file.name ? values[file.name] : values);

/** @type {(spec: Spec, values: Values) => Value} The variable `settings`. */
export function settingsOf(spec, values) {
  const file = fileField(spec);
  return asSent(file, valueOfFile(file, values));
}

/**
 * Gives a function that words an unknown key. The keys that would do are listed once for each object, and only to an
 * agent, whose listing may leave them out.
 * @type {(verdict: Verdict, say: Say) => (objection: Objection) => Pick<Problem, "message" | "advice">}
 */
export function unknownKeys({ undescribed }, say) {
  const unknown = new Set(undescribed.map(({ path }) => JSON.stringify(path)));
  const told = new Set();

  /** @param {Objection} objection */
  function messageOf({ path, limit: names }) {
    // Another of the object's alternatives has this key.
    if (names.length && !unknown.has(JSON.stringify(path))) return say("notWithOthers");
    const name = nearest(`${path.at(-1)}`, names);
    return name ? `${say("noSuchSetting")} ${say("didYouMean", { name })}` : say("noSuchSetting");
  }

  return (objection) => {
    const names = listed(objection.limit, MOST_NAMES);
    const advice = names && !told.has(names) && { advice: say("settingsHere", { names }) };
    told.add(names);
    return { message: messageOf(objection), ...advice };
  };
}

/** @type {(value: unknown, path: Objection["path"]) => Objection["path"][]} */
function nullsIn(value, path) {
  if (value === null) return [path];
  const parts = Array.isArray(value) ? [...value.entries()] : isMapping(value) ? Object.entries(value) : [];
  return parts.flatMap(([step, part]) => nullsIn(part, [...path, step]));
}

/**
 * What a reader should know of a file besides the schema's objections: `notes` go beside the answer.
 * @type {(spec: Spec, file: unknown, verdict: Verdict, say: Say) => {objections: Objection[], notes: string[]}}
 */
export function remarksOn({ settings, output }, file, { objections, undescribed }, say) {
  const textOf = (/** @type {Objection["path"]} */ path) => `${path.reduce(pathTo, "")}`.slice(0, 128);
  const misspelt = undescribed.slice(0, MOST_NAMES).flatMap(({ path, names }) => {
    // The key is valid, so only a slip of a letter, of case or of punctuation is worth a note.
    const name = nearest(`${path.at(-1)}`, names, 1);
    return name ? `${say("undescribed", { path: textOf(path) })} ${say("didYouMean", { name })}` : [];
  });
  const nulls = settings?.format === "toml" && !objections.length ? nullsIn(file, []) : [];
  // The author's own behavior may write something else.
  const lost = nulls.length && JSON.stringify(output ?? "").includes('"totoml"') ? nulls : [];
  const paths = listed(lost.map(textOf), MOST_NOTED);
  return {
    objections: lost
      .filter((path) => typeof path.at(-1) === "number")
      .map((path) => ({ path, keyword: "", message: say("nullInList") })),
    notes: [...(lost.length ? [say("nullsLeftOut", { paths })] : []), ...misspelt.slice(0, MOST_NOTED)],
  };
}
