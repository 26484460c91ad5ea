/**
 * Text without its case and accents. The marks that voice kana stay, since they tell words apart.
 * @param {unknown} text
 */
export const fold = (text) =>
  String(text)
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\u200b]/g, "")
    .normalize()
    .toLowerCase()
    .trim();
