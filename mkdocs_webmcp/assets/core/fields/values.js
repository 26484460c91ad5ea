// A field's typed value, from what its control holds or from a call's argument.

import agreed from "../base/agreed.json" with { type: "json" };
import { isMapping, isNested, memberOf, parse, parseExactly, typeOf } from "../base/nested.js";
import { isNumeral, numberFrom } from "../base/numbers.js";
import { isWhole } from "./kinds.js";

/** @import {Entry, Field, Spec, Value, Values} from "../types.js" */

/** @type {(field: Field) => Field} A slider has limits, even if the block gives none. */
export const asSlider = (field) => ({
  ...field,
  min: field.min ?? `${agreed.sliderMin}`,
  max: field.max ?? `${agreed.sliderMax}`,
});

/** @type {(field: Field, text: string) => number} A slider moves to the nearest step within its limits. */
function onSlider(field, text) {
  const { min, max, step = "1" } = asSlider(field);
  const [low, size] = [Number(min), Number(step)];
  const high = Math.max(low, Number(max));
  const at = Math.min(high, Math.max(low, text ? Number(text) : (low + high) / 2));
  if (!size) return at;
  const place = (/** @type {number} */ steps) => Number((low + steps * size).toPrecision(15));
  const steps = Math.round(Number(((at - low) / size).toPrecision(15)));
  return place(steps + Number(place(steps) < low) - Number(place(steps) > high));
}

/** @type {(field: Field, text: string) => string} What a control makes of a text. A call for which that is more than a change of spelling is refused first. */
export function cleaned(field, text) {
  const { type, multiple } = field;
  if (type === "range") return `${onSlider(field, text)}`;
  const line = text.replace(/[\r\n]/g, "");
  const trim = (/** @type {string} */ part) => part.replace(/^[ \t\f]+|[ \t\f]+$/g, "");
  if (type === "textarea") return text.replace(/\r\n?/g, "\n");
  if (type === "email" || type === "url") return (multiple ? line.split(",") : [line]).map(trim).join();
  if (type === "color") return text.toLowerCase() || "#000000";
  if (type === "datetime-local")
    return text
      .replace(" ", "T")
      .replace(/\.?0*$/, (end) => (text.includes(".") ? "" : end))
      .replace(/(:\d\d):00$/, "$1");
  return /hidden|select|radio/.test(type) ? text : line;
}

/**
 * @param {Field} field
 * @param {string[] | null} texts what its control would submit, or null if the browser cannot read it, as with "1e"
 * @returns {Value}
 */
export function typedValue(field, texts) {
  if (!texts) return Number.NaN;
  const { kind } = field;
  const [text] = texts;
  // An entry holds its numbers as texts, so plain parsing loses no digit.
  if (isNested(field)) return valueOfEntry(field, parse(text));
  if (field.judged && texts.length > 1) return parseExactly(texts[1]);
  if (kind === "boolean") return texts.length > 0;
  if (kind === "choices") return field.options?.filter((option) => texts.includes(option));
  if (kind === "json") return text?.trim() ? parseExactly(text) : undefined;
  if (!text) return undefined;
  if (kind === "truth") return text === "true";
  if (kind === "number") return numberFrom(text, isWhole(field));
  // An option is a text, also where the schema wants a number.
  const parsed = takesText(field) ? Number.NaN : parseExactly(text);
  return Number.isNaN(parsed) || typeOf(parsed) === "string" ? text : parsed;
}

/** @type {(field: Field) => boolean} */
const takesText = ({ judged }) => judged?.types?.includes("string") ?? true;

/** @type {(field: Field, entry: unknown) => boolean} A draft may be older than the form, and a new row has no entry yet. */
export function isEntryOf({ of, fields, judged }, entry) {
  if (typeof entry === "string") return !!judged && !!(of ?? fields);
  if (fields) return isMapping(entry);
  if (!Array.isArray(entry)) return entry === null && !of;
  return entry.every((part) => (of ? typeof part !== "string" || of.judged : typeof part === "string"));
}

/** @type {(field: Field, entry: Entry) => Value} */
export function valueOfEntry(field, entry) {
  const { of, fields } = field;
  if (!isEntryOf(field, entry)) return usualValue(field);
  if (typeof entry === "string") return parseExactly(entry);
  if (!of && !fields) return typedValue(field, entry);
  const value = of
    ? entry.map((/** @type {Entry} */ row) => valueOfEntry(of, row))
    : mapMembers(fields ?? [], entry, valueOfEntry);
  const isUntouched = of ? !value.length : Object.values(value).every((part) => part === undefined);
  return field.judged && isUntouched ? unsetValue(field) : value;
}

/** @type {(field: Field) => Value} Of a field from a schema. A list that the schema requires is sent even without rows. */
export const unsetValue = ({ of, send }) => (of && !send?.ifEmpty ? [] : undefined);

/** @type {(fields: Field[], holder: unknown, change: (member: Field, part: any) => any) => Values} Of the members that `holder` has. */
export const mapMembers = (fields, holder, change) =>
  Object.fromEntries(
    fields
      .filter((member) => !member.fixed && memberOf(holder, member.name) !== undefined)
      .map((member) => [member.name, change(member, memberOf(holder, member.name))]),
  );

/** @type {(fields: Field[], given: Values) => Values} Puts the properties that have no field into the one for the rest. */
export function gathered(fields, given) {
  const rest = fields.find((field) => field.rest);
  if (!rest) return given;
  const hasField = (/** @type {string} */ name) => fields.some((one) => one !== rest && one.name === name);
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  const further = entries.filter(([name]) => !hasField(name));
  return Object.fromEntries([
    ...entries.filter(([name]) => hasField(name)),
    ...(further.length ? [[rest.name, Object.fromEntries(further)]] : []),
  ]);
}

/** @type {(field: Field, value: any) => any} The reverse, at every depth: a value as an agent would pass it. */
export function asArgument({ of, fields }, value) {
  if (of && Array.isArray(value)) return value.map((row) => asArgument(of, row));
  if (!fields || !isMapping(value)) return value;
  const rest = fields.find((one) => one.rest);
  const further = rest && memberOf(value, rest.name);
  const named = fields.filter((one) => one !== rest);
  return { ...mapMembers(named, value, asArgument), ...(isMapping(further) && further) };
}

/** @type {(field: Field, given: any) => Value} A field's value once it is set to `given`. */
export function held(field, given) {
  const { of, fields, judged, kind } = field;
  if (judged && !(of ? Array.isArray(given) : fields && isMapping(given))) {
    if (given === undefined) return unsetValue(field);
    const isNumber =
      kind === "number" && isNumeral(given) && Number.isFinite(Number(given)) && !takesText(field);
    return isNumber ? numberFrom(given, isWhole(field)) : given;
  }
  if (of) return [given ?? []].flat().map((row) => held(of, row));
  if (fields) {
    const members = withoutNulls(fields, gathered(fields, given ?? {}));
    return mapMembers(fields, members, (member, part) => held(member, part));
  }
  if (kind === "json" || kind === "file") return given;
  if (kind === "boolean") return given ?? false;
  // A null row is empty, and not a slider's middle or black.
  if (given === null && kind !== "choices") return undefined;
  return typedValue(
    field,
    kind === "choices" ? [given ?? []].flat().map(String) : [cleaned(field, `${given ?? ""}`)],
  );
}

/** @type {(fields: Field[], given: unknown) => Values} Many models pass null for what they leave out. In JSON it is a value. */
export const withoutNulls = (fields, given) =>
  mapMembers(
    fields.filter(
      (member) => memberOf(given, member.name) !== null || member.judged || member.kind === "json",
    ),
    given,
    (_, part) => part,
  );

/** @type {(field: Field) => Value} The value of its `default`, which is a text unless the field has parts or is ticked. */
export const usualValue = (field) =>
  field.kind === "json" || (field.judged && !isNested(field))
    ? typedValue(field, [`${field.default ?? ""}`])
    : held(field, field.default);

/** @type {(spec: Spec, input: Values) => Values} The values of a call, where there is no form to fill in. `input` is gathered. */
export const valuesFrom = ({ fields }, input) =>
  Object.fromEntries(
    fields.map((field) => [
      field.name,
      Object.hasOwn(input, field.name) ? held(field, input[field.name]) : usualValue(field),
    ]),
  );
