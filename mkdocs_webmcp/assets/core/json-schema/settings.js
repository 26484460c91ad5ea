// The file that a form from a JSON Schema writes, and what is wrong with it.

import { listed } from "../base/messages.js";
import { isMapping, pathTo } from "../base/nested.js";
import { nearest } from "../fields/arguments.js";
import { asSent } from "../fields/spec.js";
import { textOf as digitsOf, typeOf } from "./json-values.js";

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

/** @type {(path: Objection["path"]) => string} */
const textOf = (path) => `${path.reduce(pathTo, "")}`.slice(0, 128);

/** @type {(verdict: Verdict, say: Say) => {path: Objection["path"], text: string}[]} */
const slipsIn = ({ undescribed }, say) =>
  undescribed.slice(0, MOST_NAMES).flatMap(({ path, names }) => {
    // The key may be valid, so only a slip of a letter, of case or of punctuation is worth telling.
    const name = nearest(`${path.at(-1)}`, names, 1);
    if (!name) return [];
    return { path, text: `${say("undescribed", { path: textOf(path) })} ${say("didYouMean", { name })}` };
  });

/**
 * Gives a function that words an objection so that an agent, whose listing may lack the deeper keys, can mend it at
 * once. Where no key is near an unknown one, the object's keys are listed, once.
 * @type {(spec: Spec, verdict: Verdict, say: Say) => (objection: Objection) => Pick<Problem, "message" | "advice">}
 */
export function wordingFor({ settings }, verdict, say) {
  const idOf = (/** @type {Objection["path"]} */ path) => JSON.stringify(path);
  const unknown = new Set(verdict.undescribed.map(({ path }) => idOf(path)));
  const refused = new Set(verdict.objections.map(({ path }) => idOf(path)));
  const slips = slipsIn(verdict, say).filter(({ path }) => !refused.has(idOf(path)));
  const told = new Set();

  /** @param {Objection} objection */
  function ofUnknownKey({ path, limit: names }) {
    const name = nearest(`${path.at(-1)}`, names);
    // Another of the object's alternatives may have the key.
    const message =
      names.length && !unknown.has(idOf(path))
        ? say("notWithOthers")
        : `${say("noSuchSetting")}${name ? ` ${say("didYouMean", { name })}` : ""}`;
    const all = listed(names, MOST_NAMES);
    if (!all || name || told.has(all)) return { message };
    told.add(all);
    return { message, advice: say("settingsHere", { names: all }) };
  }

  /** @param {string[]} admitted */
  function ofWrongType(admitted) {
    const types = admitted.filter((type) => type !== "null" || settings?.format !== "toml");
    if (types.length < 2) return say("ofType", { types: types[0] ?? "null" });
    return say("ofEitherType", { types: types.slice(0, -1).join(", "), last: types.at(-1) });
  }

  return (objection) => {
    const { path, keyword, message } = objection;
    if (keyword === "additionalProperties") return ofUnknownKey(objection);
    if (keyword === "type") return { message: ofWrongType(objection.limit) };
    const isBeside = (/** @type {{path: Objection["path"]}} */ slip) =>
      idOf(slip.path.slice(0, -1)) === idOf(path.slice(0, -1));
    return { message, advice: keyword === "required" ? slips.find(isBeside)?.text : undefined };
  };
}

/** @type {(value: unknown, path: Objection["path"]) => {path: Objection["path"], value: unknown}[]} At any depth. */
function singlesIn(value, path) {
  if (!Array.isArray(value) && !isMapping(value)) return [{ path, value }];
  const parts = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return parts.flatMap(([step, part]) => singlesIn(part, [...path, step]));
}

/** @type {(value: unknown, path: Objection["path"], say: Say) => string | undefined} `totoml` would fail too, but at no field. */
function whyNotInToml(value, path, say) {
  if (value === null) return typeof path.at(-1) === "number" ? say("nullInList") : undefined;
  if (typeof value === "string") return /\p{Cs}/u.test(value) ? say("textNotInToml") : undefined;
  const digits = typeOf(value) === "integer" ? digitsOf(value) : "";
  const isTooLong = /^-?\d+$/.test(digits) && BigInt.asIntN(64, BigInt(digits)) !== BigInt(digits);
  return isTooLong ? say("numberNotInToml") : undefined;
}

/**
 * What a reader should know of a file besides the schema's objections: `notes` go beside the answer.
 * @type {(spec: Spec, file: unknown, verdict: Verdict, say: Say) => {objections: Objection[], notes: string[]}}
 */
export function remarksOn({ settings, output }, file, verdict, say) {
  const misspelt = slipsIn(verdict, say).map(({ text }) => text);
  // The author's own behavior may write something else.
  const isToml = settings?.format === "toml" && JSON.stringify(output ?? "").includes('"totoml"');
  const singles = isToml && !verdict.objections.length ? singlesIn(file, []) : [];
  const lost = singles.filter(({ value }) => value === null).map(({ path }) => textOf(path));
  const paths = listed(lost, MOST_NOTED);
  return {
    objections: singles.flatMap(({ path, value }) => {
      const message = whyNotInToml(value, path, say);
      return message ? { path, keyword: "", message } : [];
    }),
    notes: [...(lost.length ? [say("nullsLeftOut", { paths })] : []), ...misspelt.slice(0, MOST_NOTED)],
  };
}
