// Finds the field, or the row's field, that a server's error is about.

import { memberOf, pathTo } from "../base/nested.js";
import { wireName } from "../fields/spec.js";

/** @import {Field, Problem, Spec, Values} from "../types.js" */
/**
 * @typedef {object} Fault an error as the server tells it
 * @property {string} field its plain name
 * @property {unknown} place a list of steps, a JSON pointer, or a path such as `users[1].login` or `users.1.login`
 * @property {boolean} hasPart whether the first step is the request's part, as in FastAPI's ["query", "limit"]
 * @property {string} message
 */
/** @typedef {{path: string, rest: string[]}} Found `rest` are the steps that lead to no field */

/** @type {(place: unknown) => string[]} */
function stepsOf(place) {
  if (Array.isArray(place)) return place.map(String);
  const text = `${place}`;
  if (!/^#?\//.test(text)) return text.replace(/^\$\./, "").match(/[^.[\]]+/g) ?? [];
  return text
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
}

/** @type {(field: Field, step?: string) => boolean} */
const isCalled = (field, step) =>
  field.send?.in === "header"
    ? wireName(field).toLowerCase() === step?.toLowerCase()
    : wireName(field) === step;

/** @type {(field: Field, value: any, path: string, steps: string[]) => Found} Follows the steps as far as they lead. */
function within(field, value, path, steps) {
  const [step, ...rest] = steps;
  const member = field.fields?.find((one) => isCalled(one, step));
  if (member) return within(member, memberOf(value, member.name), pathTo(path, member.name), rest);
  if (field.of && /^\d+$/.test(step) && Number(step) < value?.length)
    return within(field.of, value[step], pathTo(path, Number(step)), rest);
  return { path, rest: steps };
}

/** @type {(spec: Spec, values: Values, fault: Fault) => Found | undefined} */
function find({ fields, fetch: { whole, body } }, values, { field: plain, place, hasPart }) {
  const steps = stepsOf(place);
  const part = hasPart ? steps.shift() : undefined;
  const there = part
    ? [part, undefined].flatMap((one) => fields.filter(({ send }) => send?.in === one))
    : fields;
  /** @type {(field: Field | undefined, rest: string[]) => Found | undefined} */
  const from = (field, rest) => field && within(field, values[field.name], field.name, rest);
  const fromTop = (/** @type {string[]} */ [first, ...rest]) =>
    from(
      there.find((field) => field.name !== whole && isCalled(field, first)),
      rest,
    );
  const inWhole =
    (part ?? "body") === "body"
      ? from(
          fields.find(({ name }) => name === whole),
          steps,
        )
      : undefined;
  const found = [
    hasPart ? undefined : fromTop([plain]), // A name may have a dot in it.
    inWhole,
    fromTop(steps),
    // An author's own `body` may put the fields at any depth.
    ...(body === undefined ? [] : steps.map((_, at) => fromTop(steps.slice(at)))),
    // An exploded object sends its members as parameters.
    ...there
      .filter((field) => field.fields && field.send?.in === "query" && steps.length)
      .map((field) => from(field, steps)),
  ];
  const isAboutWhole = part || (inWhole && inWhole.rest.length < steps.length);
  const isJson = (/** @type {Found} */ { path }) =>
    fields.some((one) => one.name === path && one.kind === "json");
  return (
    found.find((one) => one && steps.length && !one.rest.length) ??
    (inWhole && (isAboutWhole || (steps.length && isJson(inWhole))) ? inWhole : undefined) ??
    fromTop(steps) ??
    (Object.hasOwn(values, plain) ? { path: plain, rest: [] } : undefined)
  );
}

/** @type {(spec: Spec, values: Values, faults: Fault[]) => Problem[] | undefined} Undefined if none is about a field. */
export function problemsAtFields(spec, values, faults) {
  const found = faults.map((fault) => find(spec, values, fault));
  if (!found.some(Boolean)) return undefined;
  return faults.map(({ field, message }, at) => {
    const { path = field, rest = [] } = found[at] ?? {};
    // A row's number alone says nothing new in a field that shows no rows.
    const isDeeper = rest.some((step) => /\D/.test(step));
    return { field: path, message: isDeeper ? `${rest.join(".")}: ${message}` : message };
  });
}
