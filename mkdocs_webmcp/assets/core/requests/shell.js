// Writes words for a POSIX shell.

/** @typedef {string | {variable: string, takesLines?: boolean}} Piece */
/** @typedef {keyof typeof ESCAPES} Within */

const IN_QUOTES = String.raw`sed 's/[\"]/\\&/g'`;
/** Filters that keep a variable's value from ending the quoted string or the path segment that it is in. */
const ESCAPES = {
  json: IN_QUOTES,
  part: IN_QUOTES,
  path: "sed 's/%/%25/g;s,/,%2F,g;s/?/%3F/g;s/#/%23/g;s/ /%20/g'",
};
/** For a key of several lines. Not every sed can name a tab, or see the end of a line. */
const LINES_IN_JSON = String.raw`awk '{gsub(/\t/,"\\t");gsub(/\r/,"\\r");printf "%s%s",n,$0;n="\\n"}'`;

/** The shell, or the system, has its own use for these. */
const TAKEN =
  /^(\d.*|_*|USER(NAME)?|LOGNAME|HOME|HOST(NAME)?|(OLD)?PWD|PATH|E?[UG]ID|SHELL|TERM|LANG|ENV|IFS|RANDOM|SECONDS)$/;

/** @type {(name: string) => string} As `API_KEY` for "api-key" or "apiKey". */
export function variableFor(name) {
  const variable = name
    .replace(/([a-z])([A-Z])/g, "$1_$2")
    .replace(/\W/g, "_")
    .toUpperCase();
  return TAKEN.test(variable) ? `API_${variable}` : variable;
}

/** @type {(text: string) => string} A terminal would act on a control character, and nobody could see it. */
const quoted = (text) =>
  `'${text
    .replaceAll("'", "'\\''")
    .replace(
      /[^\n -~\x80-\uffff]/g,
      (one) => `'"$(printf '\\${one.charCodeAt(0).toString(8).padStart(3, "0")}')"'`,
    )}'`;

/** @type {(piece: Exclude<Piece, string>, within: Within[]) => string} */
function expanded({ variable, takesLines }, within) {
  if (!within.length) return `"$${variable}"`;
  const filters = within.map((one) => ESCAPES[one]);
  const hasLines = takesLines && within[0] === "json";
  if (hasLines) filters.splice(1, 0, LINES_IN_JSON);
  return `"$(printf ${hasLines ? "'%s\\n'" : "%s"} "$${variable}" | ${filters.join(" | ")})"`;
}

/** @type {(pieces: Piece[], within?: Within[]) => string} `within` begins with the innermost. */
export function wordOf(pieces, within = []) {
  const filled = pieces.filter(Boolean);
  const texts = filled.filter((piece) => typeof piece === "string");
  if (texts.length === filled.length) return quoted(texts.join(""));
  if (!within.length && texts.every((text) => /^[\w :;=,./@%+?&-]*$/.test(text))) {
    const written = filled.map((piece, at) => {
      if (typeof piece === "string") return piece;
      return at + 1 < filled.length ? `\${${piece.variable}}` : `$${piece.variable}`;
    });
    return `"${written.join("")}"`;
  }
  return filled
    .map((piece) => (typeof piece === "string" ? quoted(piece) : expanded(piece, within)))
    .join("");
}
