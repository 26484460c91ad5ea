// Where there is no form: the values that its controls would hold, given a call's arguments.

/** @import {Field, Needs, Spec, Value, Values} from "./types.js" */

/** @type {(field: Field) => boolean} */
const takesSeveral = ({ type, multiple }) => type === "checkboxes" || (type === "select" && !!multiple);

/** @type {(field: Field) => boolean} */
const isNumeric = ({ type }) => /number|integer|range/.test(type);

/** @type {(field: Field, text: string) => number} A slider takes the nearest place at which it can stand. */
function onSlider({ min, max = "100", step = "1" }, text) {
  const [low, size] = [Number(min ?? 0), Number(step)];
  const high = Math.max(low, Number(max));
  const at = Math.min(high, Math.max(low, text ? Number(text) : (low + high) / 2));
  if (!size) return at;
  const place = (/** @type {number} */ steps) => Number((low + steps * size).toPrecision(15));
  const steps = Math.round(Number(((at - low) / size).toPrecision(15)));
  return place(steps + Number(place(steps) < low) - Number(place(steps) > high));
}

/** @type {Needs["clean"]} Cleans up a value as HTML does, where there is no browser to do it. */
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

/** @type {(field: Field, value: Value, clean: Needs["clean"]) => Value} */
export function held(field, value, clean) {
  if (field.type === "checkbox") return value ?? false;
  if (takesSeveral(field)) return field.options?.filter((option) => [value].flat().includes(option));
  const text = clean(field, `${value ?? ""}`);
  return text && isNumeric(field) ? Number(text) : text || undefined;
}

/** @type {(spec: Spec, input: Values) => Values} */
export const valuesFrom = ({ fields }, input) =>
  Object.fromEntries(
    fields.map((field) => [
      field.name,
      held(field, Object.hasOwn(input, field.name) ? input[field.name] : field.default, cleaned),
    ]),
  );

/**
 * As much of a tool's schema as checking arguments needs.
 * @type {(spec: Spec) => import("./arguments.js").Schema}
 */
export function schemaOf({ fields }) {
  const parameters = fields
    .filter((field) => !field.fixed && !field.private)
    .map((field) => {
      const one = {
        type: isNumeric(field) ? "number" : field.type === "checkbox" ? "boolean" : "string",
        enum: field.options,
      };
      return [field.name, takesSeveral(field) ? { type: "array", items: one } : one];
    });
  return { properties: Object.fromEntries(parameters) };
}
