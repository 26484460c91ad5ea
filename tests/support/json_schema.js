// Reads [{schema, definitions, values}] and prints the verdicts. Each value is JSON text, so that long numbers keep their digits.

import { readFileSync } from "node:fs";
import { numberFrom } from "../../mkdocs_webmcp/assets/core/base/numbers.js";
import { validate } from "../../mkdocs_webmcp/assets/core/json-schema/validate.js";

const search = (pattern, text) => new RegExp(pattern, "u").test(text);
const isFormat = (format, text) => format !== "digits" || /^\d+$/.test(text);

const MARK = "\u0001number ";
function parse(text) {
  const marked = text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]{15,}/g, (token) =>
    token.startsWith('"') ? token : JSON.stringify(MARK + token),
  );
  if (marked === text) return JSON.parse(text);
  return JSON.parse(marked, (_, one) => (one?.startsWith?.(MARK) ? numberFrom(one.slice(MARK.length)) : one));
}

const verdicts = JSON.parse(readFileSync(0, "utf8")).map(({ schema, definitions, values }) =>
  values.map((text) => validate(schema, parse(text), { definitions, search, isFormat })),
);
process.stdout.write(JSON.stringify(verdicts));
