// Links that fill in a form. Their values are in the fragment, which no server sees.

import { textsOf } from "./entries.js";
import { isNested, parseExactly, withoutPasswords } from "./nested.js";
import { stringify } from "./numbers.js";
import { wrongArgument } from "./schema.js";
import { cleaned, held, typedValue } from "./values.js";

/** @import {Field, Spec} from "./types.js" */

export const MAX_LINK = 8000;
/** A field's name cannot begin so. */
export const KEY = "webmcp:";

/** @type {(text: string) => string} Brackets too, since they would end a link in Markdown. */
const encoded = (text) =>
  encodeURIComponent(text.replace(/\p{Surrogate}/gu, "\ufffd"))
    .replace(/[!'()~]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll("%20", "+");

/** @type {(tool: string, fields: [name: string, texts: string[]][]) => string} A field that holds nothing has an empty value. */
export function shareFragment(tool, fields) {
  const pairs = fields.flatMap(([name, texts]) =>
    (texts.length ? texts : [""]).map((text) => `${encoded(name)}=${encoded(text)}`),
  );
  return `#${KEY}${tool}&${pairs.join("&")}`;
}

/** @type {(spec: Spec) => Field[]} The fields whose values a link may carry. */
export const linkedFields = ({ fields, lookup }) =>
  fields.filter(
    (field) =>
      !field.fixed &&
      !field.private &&
      field.type !== "password" &&
      !(field.name === "offset" && lookup?.paged),
  );

/** @type {(field: Field, texts: string[]) => string[]} A link has a list's or an object's value, as an agent would pass it. */
export const textsForLink = (field, texts) =>
  isNested(field) ? [stringify(withoutPasswords(field, typedValue(field, texts)))] : texts;

/** @type {(field: Field, given: string[]) => string[] | undefined} The reverse. Nothing, if the value does not fit the field. */
export function textsFromLink(field, given) {
  if (!isNested(field) || !given[0]) return given;
  const value = parseExactly(given[0]);
  return wrongArgument(field, value, String).length ? undefined : textsOf(field, held(field, value, cleaned));
}
