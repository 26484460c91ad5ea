// An editor writes JSON as text, piece by piece, so that every piece stays as it was typed.

/** @type {(open: string, pieces: string[], close: string) => string | undefined} A list or an object, unless it has no pieces. */
export const joined = (open, pieces, close) =>
  pieces.length ? `${open}\n  ${pieces.join(",\n").replaceAll("\n", "\n  ")}\n${close}` : undefined;
