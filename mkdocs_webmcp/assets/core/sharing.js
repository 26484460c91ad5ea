// Links that fill in a form. Their values are in the fragment, which no server sees.

import { isNested, parse, parseExactly, tokensOf } from "./base/nested.js";
import { stringify } from "./base/numbers.js";
import { textsOf } from "./fields/entries.js";
import { wrongArgument } from "./fields/schema.js";
import { LINK_KEY } from "./fields/spec.js";
import { asArgument, held, typedValue } from "./fields/values.js";
import { fieldTextsWithoutSecrets, isSecret, withoutSecrets } from "./privacy/secrets.js";

/** @import {Field, Spec} from "./types.js" */

export const MAX_LINK = 8000;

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
  return `#${LINK_KEY}${tool}&${pairs.join("&")}`;
}

/** @type {(spec: Spec) => Field[]} The fields whose values a link may carry. */
export const linkedFields = ({ fields, lookup }) =>
  fields.filter(
    (field) =>
      !field.fixed && !field.private && !isSecret(field) && !(field.name === "offset" && lookup?.paged),
  );

/** @type {(field: Field, texts: string[]) => string[]} A link has a list's or an object's value, as an agent would pass it. */
function textsForLink(field, texts) {
  if (!isNested(field)) return fieldTextsWithoutSecrets(field, texts);
  const value = typedValue(field, texts);
  const json = value === undefined ? "" : stringify(asArgument(field, withoutSecrets(field, value)));
  // Alone, `{}` is an object in which nothing is entered.
  return field.judged && json === "{}" ? [json, json] : [json];
}

/** @type {(text: string) => string} */
const compact = (text) => (parse(text) === undefined ? text : tokensOf(text).join(""));

/**
 * What a link has for these fields. A file has many settings, of which few are set, so it names only those, and those
 * that would otherwise get their default.
 * @type {(spec: Spec, held: [field: Field, texts: string[] | null][]) => [name: string, texts: string[]][]}
 */
export const pairsForLink = ({ settings }, held) =>
  held.flatMap(([field, own]) => {
    const texts = own ? textsForLink(field, own) : [];
    if (!settings || !(field.rest || settings.keys.includes(field.name))) return [[field.name, texts]];
    if (!texts.some(Boolean) && field.default === undefined && !field.defaultFrom) return [];
    return [[field.name, field.kind === "json" ? texts.map(compact) : texts]];
  });

/** @type {(field: Field, given: string[]) => string[] | undefined} The reverse of `textsForLink`. Nothing, if the value does not fit the field. */
export function textsFromLink(field, given) {
  const [text, exact] = given;
  if (!isNested(field) && exact === undefined) return given;
  if (!isNested(field) && !field.judged) return field.kind === "choices" ? given : undefined;
  if (exact === undefined && (!text || (field.judged && text === "{}"))) return [""];
  // The text on show is made anew, so that a link cannot show one value and send another.
  const value = parseExactly(exact ?? text);
  const isWrong = Number.isNaN(value) || wrongArgument(field, value, String).length > 0;
  return isWrong ? undefined : textsOf(field, held(field, value));
}
