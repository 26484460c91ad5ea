// The filters for text.

import { isTooMuch, parseExactly } from "../base/nested.js";
import { parseForTemplates } from "./data.js";
import { asText, fail, items, json, print, truthy, version } from "./operations.js";

/** @type {(value: any) => string} Python's quoting: JavaScript's leaves five more characters alone. */
export const quote = (value) =>
  encodeURIComponent(print(value)).replace(
    /[!'()*]/g,
    (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`,
  );

/** @type {(text: string) => string} zsh expands a word that begins with "=". */
const shellWord = (text) =>
  /^(?!=)[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\"'\"'")}'`;

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** @type {(value: any) => string} Encodes the text's UTF-8 bytes. The core has neither `btoa` nor `TextEncoder`. */
export function b64encode(value) {
  const bytes = encodeURIComponent(print(value)).match(/%..|./g) ?? [];
  const bits = bytes.map((one) =>
    (one[1] ? Number.parseInt(one.slice(1), 16) : one.charCodeAt(0)).toString(2).padStart(8, "0"),
  );
  const text = bits.join("").replace(/.{1,6}/g, (six) => BASE64[Number.parseInt(six.padEnd(6, "0"), 2)]);
  return text.padEnd(Math.ceil(text.length / 4) * 4, "=");
}

/** @type {(value: any) => string} As in Python, "ß" begins a text as "Ss", and Georgian has no capitals. */
function capitalize(value) {
  const [first = ""] = print(value);
  const [capital = "", ...more] = /\p{sc=Geor}/u.test(first) ? first : first.toUpperCase();
  return capital + more.join("").toLowerCase() + print(value).toLowerCase().slice(first.toLowerCase().length);
}

/** @type {import("./operations.js").Functions} */
export default {
  default: (value, fallback = "", ifFalse = false) =>
    value === undefined || (truthy(ifFalse) && !truthy(value)) ? fallback : value,
  join: (list, separator) => items(list).map(print).join(print(separator)),
  split(value, separator) {
    if (separator === undefined || separator === null) return print(value).match(/\S+/g) ?? [];
    return print(value).split(print(separator) || fail("split needs a separator"));
  },
  length: (list) => items(list).length,
  lower: (value) => print(value).toLowerCase(),
  upper: (value) => print(value).toUpperCase(),
  capitalize,
  title: (value) =>
    print(value).replace(
      /([^-\s({[<])([^-\s({[<]*)/gu,
      (_, first, rest) => first.toUpperCase() + rest.toLowerCase(),
    ),
  b64encode,
  fromjson(value) {
    const parsed = parseExactly(print(value));
    if (Number.isNaN(parsed)) fail("the text is not valid JSON");
    return isTooMuch(parsed) ? fail("the JSON is too large or too deep") : parseForTemplates(print(value));
  },
  // Gives what the build has made of a text from the data: its rendered Markdown, or its page's URL.
  prepared: (value, results) => results?.get(asText(value)) ?? value,
  trim(value, characters = null) {
    const letters = [...print(value)];
    const stays = (/** @type {string} */ one) =>
      characters === null ? one.trim() : !print(characters).includes(one);
    return letters.slice(letters.findIndex(stays), letters.findLastIndex(stays) + 1).join("");
  },
  replace(value, old, replacement, count = -1) {
    const parts = print(old) ? print(value).split(print(old)) : ["", ...print(value), ""];
    return parts.reduce(
      (text, part, at) => text + print(count === null || count < 0 || at <= count ? replacement : old) + part,
    );
  },
  urlencode(value) {
    if (typeof value !== "object" || !value || value.typed !== undefined)
      return quote(value).replaceAll("%2F", "/");
    const pairs = [...value].map(items);
    return pairs
      .map((pair) => (pair.length === 2 ? pair.map(quote).join("=") : fail("urlencode needs pairs")))
      .join("&");
  },
  tojson: json,
  version,
  shell_quote: (value) => [value].flat().map(print).map(shellWord).join(" "),
};
