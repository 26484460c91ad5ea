// Writes words for a POSIX shell.

/** @typedef {string | {variable: string}} Piece */
/** @typedef {keyof typeof ESCAPES} Within */

/** Scripts for sed, which keep a variable's value from ending the quoted string or the path segment that it is in. */
const ESCAPES = {
  string: 's/[\\"]/\\\\&/g',
  path: "s/%/%25/g;s,/,%2F,g;s/?/%3F/g;s/#/%23/g;s/ /%20/g",
};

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

/** @type {(pieces: Piece[], within?: Within) => string} */
export function wordOf(pieces, within) {
  const filled = pieces.filter(Boolean);
  const texts = filled.filter((piece) => typeof piece === "string");
  if (texts.length === filled.length) return quoted(texts.join(""));
  if (!within && texts.every((text) => /^[\w :;=,./@%+?&-]*$/.test(text))) {
    const written = filled.map((piece, at) => {
      if (typeof piece === "string") return piece;
      return at + 1 < filled.length ? `\${${piece.variable}}` : `$${piece.variable}`;
    });
    return `"${written.join("")}"`;
  }
  const expanded = (/** @type {string} */ name) =>
    within ? `"$(printf %s "$${name}" | sed '${ESCAPES[within]}')"` : `"$${name}"`;
  return filled
    .map((piece) => (typeof piece === "string" ? quoted(piece) : expanded(piece.variable)))
    .join("");
}
