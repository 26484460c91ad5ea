// Writes a value outside JSON, in one of OpenAPI's styles.

import { isMapping } from "../base/nested.js";
import { plainDigits, stringify } from "../base/numbers.js";
import { wireName } from "../fields/spec.js";
import { quote } from "../templates/text-filters.js";

/** @import {Field, Send} from "../types.js" */
/** @typedef {(text: string) => string} Encode */

/** @type {Record<string, string>} */
const DELIMITERS = { spaceDelimited: " ", pipeDelimited: "|" };

/** @type {(value: unknown) => boolean} */
const hasParts = (value) => Array.isArray(value) || isMapping(value);

/** @type {(value: unknown) => string} No style says how to write what is nested deeper, so that goes as JSON. */
function textOf(value) {
  if (hasParts(value)) return stringify(value);
  return typeof value === "number" ? plainDigits(value) : `${value ?? ""}`;
}

/** @type {(send?: Send) => Encode} Even with `allowReserved`, what would end or split a parameter is encoded. */
export const encoderFor = (send) =>
  send?.allowReserved
    ? (text) =>
        text.replace(/%[\da-f]{2}|[:/?@!$()*,;]|(.)/gisu, (kept, other) => (other ? quote(other) : kept))
    : quote;

/** @type {(name: string, value: any) => [string, string][]} As in `filter[size][0]`. */
const bracketed = (name, value) =>
  hasParts(value)
    ? Object.entries(value).flatMap(([key, part]) => bracketed(`${name}[${key}]`, part))
    : [[name, textOf(value)]];

/**
 * Names and values are encoded, and the commas between them are not. An empty list or object gives no pair.
 * @type {(name: string, value: any, send: Send, encode: Encode) => [string, string][]}
 */
export function styledPairs(name, value, { style = "form", explode = style === "form" }, encode) {
  /** @type {(pair: [string, unknown]) => [string, string]} */
  const encoded = ([key, part]) => [encode(key), encode(textOf(part))];
  if (style === "json") return [encoded([name, stringify(value)])];
  if (style === "deepObject") return bracketed(name, value).map(encoded);
  if (!hasParts(value)) return [encoded([name, value])];
  const [isList, entries] = [Array.isArray(value), Object.entries(value)];
  if (explode && isList) return entries.map(([, part]) => encoded([name, part]));
  // A member's list repeats its name, as any list does. Spring's `sort` is read so.
  if (explode)
    return entries.flatMap(([key, part]) =>
      (style === "form" ? [part].flat() : [part]).map((one) => encoded([key, one])),
    );
  const texts = (isList ? Object.values(value) : entries.flat()).map((part) => encode(textOf(part)));
  return texts.length
    ? [[encode(name), texts.join(DELIMITERS[style] ? encode(DELIMITERS[style]) : ",")]]
    : [];
}

/** @type {(field: Field, value: unknown) => string | undefined} The sign between the items of a list, if one of them holds it too. */
export function separatorWithin({ send = {} }, value) {
  const { style = "", explode = style === "form" } = send;
  // Elsewhere a comma in an item is encoded, and one between items is not.
  const separator = send.in === "header" ? style !== "json" && "," : !explode && DELIMITERS[style];
  if (!separator || !Array.isArray(value)) return undefined;
  return value.some((item) => `${item}`.includes(separator)) ? separator : undefined;
}

/** @type {(field: Field, value: unknown) => string} For the path, or for a header, in which nothing is encoded. */
export function styledText(field, value) {
  const { style = "simple", explode = false, in: place } = field.send ?? {};
  const pairs = styledPairs(wireName(field), value, { style, explode }, place === "header" ? String : quote);
  if (style === "matrix") return pairs.map(([name, text]) => `;${name}${text && `=${text}`}`).join("");
  const hasNames = explode && style !== "json" && isMapping(value);
  const texts = pairs.map((pair) => (hasNames ? pair.join("=") : pair[1]));
  return style === "label" ? texts.map((text) => `.${text}`).join("") : texts.join(",");
}
