// Writes a value as a YAML or TOML document, laid out as a person would. Neither ends with a line break.

import { fail, isNumber, json, print, spelling } from "./operations.js";

const LINE_WIDTH = 80;
/** Control characters, and whatever else a reader could take for a line break or drop. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u;

/** @type {(text: string) => string} In double quotes, with the escapes that JSON, YAML and TOML share. */
const quoted = (text) =>
  JSON.stringify(text).replace(
    new RegExp(UNPRINTABLE, "gu"),
    (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** @type {(text: string) => boolean} Whether it reads best in single quotes, where a backslash is no escape. */
const isLiteral = (text) => /["\\]/.test(text) && !text.includes("'") && !UNPRINTABLE.test(text);

/** @type {(text: string) => boolean} Whether it can stand as lines. Editors and terminals lose a line's last spaces. */
const isLines = (text) =>
  /^\S.*\n/.test(text) &&
  !/[^\S\n]$|\n\n(?![\s\S])/m.test(text) &&
  !UNPRINTABLE.test(text.replace(/[\n\t]/g, ""));

/** @type {(value: any) => string | undefined} How JSON writes it, unless it is a text. */
function bare(value) {
  if (value === undefined || value === null) return "null";
  return isNumber(value) && json(value)[0] !== '"' ? json(value) : undefined;
}

/** @type {(mapping: Map<any, any>) => [any, any][]} As in `tojson`, an empty field is left out. */
const membersOf = (mapping) => [...mapping].filter(([, member]) => member !== undefined);

/** What YAML 1.1 or 1.2 reads as a truth, null, a number, a date or a merge. */
const YAML_MEANING =
  /^(y|n|yes|no|on|off|true|false|null|~|=|<<|[-+]?(\.inf|\.nan|0[box][\da-f_]+|[\d_:]*\.?[\d_]*(e[-+]?\d+)?)|\d{4}-\d\d?-\d\d?([t ].*)?)$/i;
const YAML_SYNTAX = /^[\s,[\]{}#&*!|>'"%@`]|^([-?:]( |$)|---|\.\.\.)|[\s:]$|: | #/;

/** @type {(value: any) => string} For all that takes one line. */
function yamlScalar(value) {
  if (value instanceof Map) return "{}";
  if (Array.isArray(value)) return "[]";
  // YAML 1.1 takes 1e-4 for a text. It needs a point, and a sign in the exponent.
  const number = bare(value)?.replace(
    /^(-?\d+)(\.\d+)?e([-+]?)/i,
    (_, whole, decimals, sign) => `${whole}${decimals ?? ".0"}e${sign || "+"}`,
  );
  if (number) return number;
  const text = spelling(value);
  const hasMeaning = /^[-+\d._:]{99}/.test(text) || YAML_MEANING.test(text);
  if (!(hasMeaning || YAML_SYNTAX.test(text) || UNPRINTABLE.test(text))) return text;
  return isLiteral(text) ? `'${text}'` : quoted(text);
}

/** @type {(value: any) => boolean} */
const isBlock = (value) =>
  (value instanceof Map ? membersOf(value) : Array.isArray(value) ? value : []).length > 0;

/** @type {(lines: string[]) => string[]} */
const indented = (lines) => lines.map((line) => line && `  ${line}`);

/** @type {(value: any, isLast: boolean) => string[]} The first line follows a key or a dash. */
function yamlLeaf(value, isLast) {
  // A text that ends the document would lose its last line break.
  if (typeof value !== "string" || !isLines(value) || (isLast && value.endsWith("\n")))
    return [yamlScalar(value)];
  return [value.endsWith("\n") ? "|" : "|-", ...value.replace(/\n$/, "").split("\n")];
}

/** @type {(block: any, endsDocument: boolean) => string[]} */
function yamlLines(block, endsDocument) {
  const isList = Array.isArray(block);
  return (isList ? [...block.entries()] : membersOf(block)).flatMap(([key, value], at, all) => {
    const isLast = endsDocument && at === all.length - 1;
    const lines = isBlock(value) ? yamlLines(value, isLast) : yamlLeaf(value, isLast);
    if (isList) return [`- ${lines[0]}`, ...indented(lines.slice(1))];
    const name = yamlScalar(isBlock(key) ? print(key) : key);
    // A reader looks only 1,024 characters ahead for the colon.
    const label = name.length > 1000 ? [`? ${name}`, ":"] : [`${name}:`];
    if (!isBlock(value)) label.push(`${label.pop()} ${lines.shift()}`);
    return [...label, ...indented(lines)];
  });
}

/** @type {(value: any) => string} */
export const toYaml = (value) => (isBlock(value) ? yamlLines(value, true).join("\n") : yamlScalar(value));

/** @type {(text: string) => string} */
function tomlText(text) {
  if (/\p{Cs}/u.test(text)) fail("TOML cannot hold half of a surrogate pair");
  return isLiteral(text) ? `'${text}'` : quoted(text);
}

/** @type {(value: any) => string | undefined} */
function tomlNumber(value) {
  const text = bare(value);
  if (text && /^-?\d+$/.test(text) && BigInt.asIntN(64, BigInt(text)) !== BigInt(text))
    fail(`TOML cannot hold ${text}, since its whole numbers have 64 bits`);
  return text;
}

/** @type {(key: any) => string} */
const tomlKey = (key) => (/^[\w-]+$/.test(print(key)) ? print(key) : tomlText(print(key)));

/** @type {(mapping: Map<any, any>) => [string, any][]} */
function tomlMembers(mapping) {
  const members = membersOf(mapping).filter(([, member]) => member !== null);
  const byName = new Map(members.map(([key, member]) => [tomlKey(key), member]));
  return byName.size < members.length ? fail("two keys would be the same in TOML") : [...byName];
}

/** @type {(value: any) => string} */
function tomlInline(value) {
  if (value === undefined || value === null) fail("TOML has no null, and a list cannot leave one out");
  if (Array.isArray(value)) return `[${value.map(tomlInline).join(", ")}]`;
  if (!(value instanceof Map)) return tomlNumber(value) ?? tomlText(spelling(value));
  const pairs = tomlMembers(value).map(([key, member]) => `${key} = ${tomlInline(member)}`);
  return pairs.length ? `{ ${pairs.join(", ")} }` : "{}";
}

/** @type {(key: string, value: any) => string} */
function tomlPair(key, value) {
  if (typeof value === "string" && isLines(value))
    return `${key} = """\n${value.replace(/\\|"(?=""|"?$)/g, "\\$&")}"""`;
  const line = `${key} = ${tomlInline(value)}`;
  if (line.length <= LINE_WIDTH || !Array.isArray(value) || !value.length) return line;
  return [`${key} = [`, ...indented(value.map((item) => `${tomlInline(item)},`)), "]"].join("\n");
}

/** @type {(value: any) => boolean} Whether it is a table or a list of tables, and so gets headers. */
const hasHeaders = (value) =>
  value instanceof Map ||
  (Array.isArray(value) && value.length > 0 && value.every((one) => one instanceof Map));

/** @type {(table: Map<any, any>, path: string[], isInList?: boolean) => string[]} */
function tomlSections(table, path, isInList) {
  const members = tomlMembers(table);
  const lines = members.filter(([, value]) => !hasHeaders(value)).map((pair) => tomlPair(...pair));
  const sections = members
    .filter(([, value]) => hasHeaders(value))
    .flatMap(([key, value]) =>
      [value].flat().flatMap((inner) => tomlSections(inner, [...path, key], Array.isArray(value))),
    );
  // [tool.kiln] needs no [tool] above it.
  if (isInList) lines.unshift(`[[${path.join(".")}]]`);
  else if (path.length && (lines.length || !sections.length)) lines.unshift(`[${path.join(".")}]`);
  return lines.length ? [lines.join("\n"), ...sections] : sections;
}

/** @type {(value: any) => string} */
export const toToml = (value) =>
  value instanceof Map
    ? tomlSections(value, []).join("\n\n")
    : fail(`${json(value)} is not a mapping, as a TOML document is`);
