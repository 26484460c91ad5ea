// Texts that mean more than their letters. Each prints as it was typed, and is a text wherever one is needed.

export class TypedText {
  /** @param {string} typed */
  constructor(typed) {
    this.typed = typed;
  }

  toString() {
    return this.typed;
  }

  valueOf() {
    return this.typed;
  }

  toJSON() {
    return this.typed;
  }
}

/** Compares as a version, with any text or number. */
export class Version extends TypedText {}

/** A data file's `yes`, `no`, `on` or `off`, which is true or false in a condition. */
export class TruthWord extends TypedText {
  /**
   * @param {string} typed
   * @param {boolean} isTrue
   */
  constructor(typed, isTrue) {
    super(typed);
    this.isTrue = isTrue;
  }
}

/** A cell such as "n/a" or "" in a column of numbers or versions. It has no order, and `+` does not join it to another cell. */
export class NotANumber extends TypedText {}

// Texts that spell an amount or a date. Letter by letter, "9 GB" would come after "10 GB".

/** A text such as "2,50", "$5" or "8 GB". */
export const AMOUNT =
  /^[\s\p{Sc}(+\u2212.,-]{0,9}\p{Nd}[\p{Nd}.,'’_\s]{0,99}(e[-+]?\d+)?[\p{L}\p{Sc}%)/]{0,8}\s{0,9}$/u;

const QUANTITY = /^([-+]?)\p{Sc}? ?((?:\d+(?:[,_ ]\d{3})*)?(?:[.,]\d+)?) ?([\p{L}\p{Sc}%/]{0,8})$/u;
const UNIT =
  /^([kmgtp]i?b?|bytes?|[kmg]?(bps|hz|wh?|v)|[nµmck]?[smgl]|sec|min|h|(hour|day|week|month|year)s?)$/;
const GAP = /^([-–—]?|#?n\/a)$/;
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const DATE = /^(?:(\d\d?)\.? )?([a-z]{3})[a-z]*\.? (?:(\d\d?),? )?(\d{4})$/;
const DATE_IN_DIGITS = /^\d\d?([./-])\d\d?\1\d{4}$/;

/** @type {(text: string) => {size: number, unit: string} | undefined} NaN for 01/02/2030, which has two readings. */
function reading(text) {
  if (text.length > 100) return undefined;
  if (DATE_IN_DIGITS.test(text)) return { size: Number.NaN, unit: "date" };
  const [, day, name, dayAfter, year] = DATE.exec(text) ?? [];
  const month = MONTHS.indexOf(name);
  if (month >= 0) return { size: Date.UTC(+year, month, +(day ?? dayAfter ?? 1)), unit: "date" };
  const [, sign, digits, unit] = QUANTITY.exec(text) ?? [];
  if (!digits) return undefined;
  return { size: Number(sign + digits.replace(/[,_ ](?=\d{3}(?!\d))/g, "").replace(",", ".")), unit };
}

/** @type {(texts: string[]) => string[]} */
const byLetters = (texts) =>
  [...new Set(texts.map((text) => text.toLowerCase()))].filter((one) => !GAP.test(one)).sort();

/** @type {(texts: string[]) => {size: number, unit: string}[]} None, unless all have a size. */
function readingsOf(texts) {
  const readings = texts.map(reading).filter((one) => one !== undefined);
  const units = [...new Set(readings.map(({ unit }) => unit))];
  // Seats such as 12A and 12C are names.
  const areNames = units.length > 1 && !units.every((unit) => UNIT.test(unit));
  return areNames || readings.length < texts.length ? [] : readings;
}

/** @type {(values: any[]) => Set<any>} Texts such as "n/a" among sizes or dates. Their letters give them no place. */
export function gapsAmongSizes(values) {
  const areSizes = values.every((one) => typeof one === "string") && readingsOf(byLetters(values)).length;
  return new Set(areSizes ? values.filter((one) => GAP.test(one.toLowerCase())) : []);
}

/** @type {(texts: string[]) => string[] | undefined} If all have a size, two whose letters may not follow it. */
export function misordered(texts) {
  const sorted = byLetters(texts);
  const readings = readingsOf(sorted);
  const at = readings.findIndex(
    ({ size, unit }, at) => at && !(readings[at - 1].unit === unit && readings[at - 1].size <= size),
  );
  if (at < 0) return undefined;
  return sorted.slice(at - 1, at + 1).map((one) => texts.find((text) => text.toLowerCase() === one) ?? one);
}
