/** Characters that Unicode does not take apart, each followed by what people type for it. */
const PLAIN = "łl øo đd ðd ħh ıi æae œoe þth ßss ςσ".split(" ");

/**
 * Text without its case, accents and typography. The marks that voice kana stay, since they tell words apart.
 * @param {unknown} text
 */
export const fold = (text) =>
  String(text)
    .replace(/[‘’ʻʼ´]/g, "'")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u200b\xad]/g, "")
    .normalize()
    .toLowerCase()
    .replace(/[“”„]/g, '"')
    .replace(/[‐-—−]/g, "-")
    .replace(/[ß-œς]/g, (letter) => PLAIN.find((pair) => pair[0] === letter)?.slice(1) ?? letter)
    .trim();

/**
 * Folded text without the separators that people leave out of names: `f-150` and `f 150` give `f150`, and `wi-fi`
 * gives `wifi`. A hyphen between digits stays, since `1-2` is not `12`.
 * @param {string} text
 */
export const joined = (text) =>
  text.replace(/(\p{L})(?:[-_](?=[\p{L}\d])| (?=\d))|(\d)[-_](?=\p{L})/gu, "$1$2");

/**
 * Orders text the same in every browser and at build time: without case or accents, and with a2 before a10.
 * `forms/tables/order.py` does the same.
 * @param {unknown} text
 */
export const textKey = (text) =>
  fold(text).replace(/\d+/g, (digits) => {
    const number = digits.replace(/^0+/, "");
    return `${number.length}`.padStart(4, "0") + number;
  });

/** @type {(a: string, b: string) => number} */
export const compareKeys = (a, b) => (a < b ? -1 : Number(a > b));

/** @type {(text: string) => string} Tells apart the texts that differ only in case or accents. */
export const sortKey = (text) => `${textKey(text)}\0${text}`;

/** @type {(a: string, b: string) => number} */
export const compareText = (a, b) => compareKeys(textKey(a), textKey(b));
