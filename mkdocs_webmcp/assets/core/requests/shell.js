// Writes words for a POSIX shell.

/** @typedef {string | {variable: string}} Piece */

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

/** @type {(pieces: Piece[], isInString?: boolean) => string} `isInString`: each variable stands in a string whose " and \ need a backslash. */
export function wordOf(pieces, isInString = false) {
  const filled = pieces.filter(Boolean);
  const texts = filled.filter((piece) => typeof piece === "string");
  if (texts.length === filled.length) return quoted(texts.join(""));
  if (!isInString && texts.every((text) => /^[\w :;=,./@%+?&-]*$/.test(text))) {
    const written = filled.map((piece, at) => {
      if (typeof piece === "string") return piece;
      return at + 1 < filled.length ? `\${${piece.variable}}` : `$${piece.variable}`;
    });
    return `"${written.join("")}"`;
  }
  const expanded = (/** @type {string} */ name) =>
    isInString ? `"$(printf %s "$${name}" | sed 's/[\\"]/\\\\&/g')"` : `"$${name}"`;
  return filled
    .map((piece) => (typeof piece === "string" ? quoted(piece) : expanded(piece.variable)))
    .join("");
}
