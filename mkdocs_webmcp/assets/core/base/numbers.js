// Numbers that keep their digits. JavaScript's own are exact only to about 16 of them.

const DECIMAL = /^([-+]?)(\d*)\.?(\d*)(?:e([-+]?\d+))?$/i;
const NUMERAL = /^-?(\d+(\.\d+)?|\.\d+)(e[-+]?\d+)?$/i;
const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?$/i;
const LIKE_VERSION = /^\d+\.[1-9]\d*0$/;
/** No JavaScript number has a larger exponent. */
const MAX_EXPONENT = 400;

/** @type {(number: unknown) => string} Without an exponent or needless zeros: "01.50e3" gives "1500". */
export function plainDigits(number) {
  const [, sign, whole, fraction, exponent = 0] = DECIMAL.exec(`${number}`) ?? [];
  if (sign === undefined || Math.abs(Number(exponent)) > MAX_EXPONENT) return `${Number(number)}`;
  const point = whole.length + Number(exponent);
  const digits = "0".repeat(Math.max(0, -point)) + (whole + fraction).padEnd(point, "0");
  const before = digits.slice(0, Math.max(0, point)).replace(/^0+/, "") || "0";
  const after = digits.slice(Math.max(0, point)).replace(/(?<!0)0+$/, "");
  const text = after ? `${before}.${after}` : before;
  return sign === "-" && text !== "0" ? `-${text}` : text;
}

/** @type {(value: unknown) => boolean} Whether it is a text that a number field can hold. */
export const isNumeral = (value) => typeof value === "string" && NUMERAL.test(value);

/** @type {(value: number) => boolean} Whether it is too large to tell from the next whole number. */
export const isHuge = (value) => Math.abs(value) > Number.MAX_SAFE_INTEGER;

/** Calculates as a number, and prints as it was typed. */
export class TypedNumber extends Number {
  /**
   * @param {string} typed such as "3.10" or "1.200,50"
   * @param {string} [decimal] its value, where JavaScript could not read `typed`
   */
  constructor(typed, decimal = typed) {
    super(decimal);
    const value = this.valueOf();
    this.typed = typed;
    this.digits = Number.isSafeInteger(value) && `${value}` === decimal ? decimal : plainDigits(decimal);
    const isRounded = this.digits !== `${value}` && this.digits !== plainDigits(value);
    /** Whether JavaScript would print other digits. */
    this.isLong = isRounded || (isHuge(value) && this.digits === decimal);
    /** Whether it is spelled for people, as "$5" is. A template may then use it as a text too. */
    this.isLocal = decimal !== typed;
    /** Whether its point may be a thousands separator. */
    this.isInDoubt = false;
    /** Whether it is known to be a number, as in a column of numbers. */
    this.isCertain = false;
  }

  /** Whether it is spelled like 3.10, which as a version is not 3.1. */
  get mayBeVersion() {
    return !this.isCertain && !this.isLocal && LIKE_VERSION.test(this.typed);
  }

  /** How JSON writes it as a number. Undefined if that would lose something, as for 3.10 or "$5". */
  get numeral() {
    if (this.isInDoubt || this.mayBeVersion) return undefined;
    if (!this.isLocal && JSON_NUMBER.test(this.typed) && !LIKE_VERSION.test(this.typed)) return this.typed;
    return this.isLong || (this.isCertain && /^[-+\d.,'’\s]+$/.test(this.typed)) ? this.digits : undefined;
  }

  toString() {
    return this.typed;
  }

  /** Version 3.10 must not become 3.1. */
  toJSON() {
    if (this.isLong) return this.digits;
    if (this.isLocal) return this.typed;
    return `${this.valueOf()}` === this.typed ? this.valueOf() : this.typed;
  }
}

/** @type {(text: string, isWhole: boolean) => number | TypedNumber} An ordinary number, unless that would lose digits. */
export function numberFrom(text, isWhole) {
  const value = Number(text);
  if (!Number.isFinite(value)) return value;
  const digits = plainDigits(text);
  return digits === plainDigits(value) && !(isWhole && isHuge(value)) ? value : new TypedNumber(digits);
}

/** @type {(whole: bigint | string) => number | TypedNumber} A template's own whole number. */
export function wholeFrom(whole) {
  const value = Number(whole);
  if (!isHuge(value) || !Number.isFinite(value)) return value;
  return new TypedNumber(plainDigits(whole));
}

/** @type {(a: unknown, b: unknown) => number} Takes numbers or their texts. Negative if `a` is less, and NaN if either is no number. */
export function compareNumbers(a, b) {
  const difference = Number(a) - Number(b);
  if (difference !== 0 || (typeof a === "number" && typeof b === "number")) return difference;
  const parts = [a, b].map((one) => (one instanceof TypedNumber ? one.digits : plainDigits(one)).split("."));
  const places = Math.max(...parts.map(([, fraction = ""]) => fraction.length));
  const [first, second] = parts.map(([whole, fraction = ""]) => BigInt(whole + fraction.padEnd(places, "0")));
  return first < second ? -1 : Number(first > second);
}

/**
 * `JSON.stringify`, but a typed number has its own digits.
 * @type {(value: unknown, replace?: (part: any) => unknown, indent?: number | string) => string}
 */
export function stringify(value, replace = (/** @type {unknown} */ part) => part, indent = undefined) {
  /** @type {string[]} */
  const numbers = [];
  /** @type {(this: any, key: string, part: unknown) => unknown} Sets each number aside, and leaves a 0 in its place. */
  function setAside(key, part) {
    const numeral = this[key] instanceof TypedNumber ? this[key].numeral : undefined;
    if (!numeral && !Number.isFinite(part)) return replace(part);
    numbers.push(numeral ?? `${part}`);
    return 0;
  }
  const text = JSON.stringify(value ?? null, setAside, indent);
  let next = 0;
  return text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|0/g, (token) => (token === "0" ? numbers[next++] : token));
}
