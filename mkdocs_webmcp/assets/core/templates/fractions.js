// The numbers that templates calculate with: ratios of two BigInts, so that 1.1 * 100 is 110 and 1 / 3 * 3 is 1.

import { isHuge, plainDigits, TypedNumber } from "../base/numbers.js";

/**
 * @typedef {object} Fraction
 * @property {bigint} top
 * @property {bigint} bottom always positive
 * @property {boolean} [isRounded] whether it comes from `/` or `**`, and so is shown with 15 digits
 */
/** @typedef {"common" | "ceil" | "floor" | "trunc"} Method */

const SHOWN_DIGITS = 15;
/** A fraction whose parts both grow longer is cut to this many digits, or each step would be slower than the last. */
const KEPT_DIGITS = 60;
const TOO_LONG = 10n ** BigInt(KEPT_DIGITS + 20);

/** @type {(whole: bigint) => bigint} */
const abs = (whole) => (whole < 0n ? -whole : whole);

/** @type {(value: any) => Fraction} Takes a finite number. 0.1 is a tenth, not the binary number that is nearest to it. */
export function fractionOf(value) {
  if (value.fraction) return value.fraction;
  const [whole, decimals = ""] = (value.digits ?? plainDigits(Number(value))).split(".");
  return { top: BigInt(whole + decimals), bottom: 10n ** BigInt(decimals.length) };
}

/** @type {(top: bigint, bottom: bigint, isRounded?: boolean) => Fraction} In lowest terms. */
export function ratio(top, bottom, isRounded) {
  let [common, rest] = [abs(top), abs(bottom)];
  while (rest) [common, rest] = [rest, common % rest];
  if (bottom < 0n) common = -common;
  const lowest = { top: top / common, bottom: bottom / common, isRounded };
  if (abs(lowest.top) < TOO_LONG || lowest.bottom < TOO_LONG) return lowest;
  return { ...rounded(lowest, KEPT_DIGITS - magnitude(lowest)), isRounded: true };
}

/** @type {(a: Fraction, b: Fraction) => Fraction} */
export const plus = (a, b) =>
  ratio(a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom, a.isRounded || b.isRounded);

/** @type {(a: Fraction, b: Fraction) => Fraction} */
export const minus = (a, b) => plus(a, { ...b, top: -b.top });

/** @type {(a: Fraction, b: Fraction) => Fraction} */
export const times = (a, b) => ratio(a.top * b.top, a.bottom * b.bottom, a.isRounded || b.isRounded);

/** @type {(a: Fraction, b: Fraction) => Fraction} */
export const over = (a, b) => ratio(a.top * b.bottom, a.bottom * b.top, true);

/** @type {(base: Fraction, exponent: number) => Fraction} For a whole exponent. */
export function power(base, exponent) {
  if (exponent < 0) return power(ratio(base.bottom, base.top), -exponent);
  if (!exponent) return { top: 1n, bottom: 1n };
  const half = power(base, Math.floor(exponent / 2));
  return { ...times(half, exponent % 2 ? times(half, base) : half), isRounded: true };
}

/** @type {(fraction: Fraction) => number} How many digits come before the point: 2 for 12.5, and -1 for 0.05. */
function magnitude({ top, bottom }) {
  const least = `${abs(top)}`.length - `${bottom}`.length;
  const scale = 10n ** BigInt(Math.abs(least));
  return least + Number(least < 0 ? abs(top) * scale >= bottom : abs(top) >= bottom * scale);
}

/** @type {(fraction: Fraction, places: number, method?: Method) => Fraction} As in Python, a tie goes to the even digit. */
export function rounded({ top, bottom }, places, method = "common") {
  const [up, down] = [places, -places].map((exponent) => 10n ** BigInt(Math.max(0, exponent)));
  const unit = bottom * down;
  const [whole, rest] = [(top * up) / unit, (top * up) % unit];
  const goesOutwards = {
    common: 2n * abs(rest) + abs(whole % 2n) > unit,
    ceil: rest > 0n,
    floor: rest < 0n,
    trunc: false,
  }[method];
  return { top: (goesOutwards ? whole + (top < 0n ? -1n : 1n) : whole) * down, bottom: up };
}

/** @type {(fraction: Fraction) => Fraction} As it is printed, compared and rounded. A larger number than 15 digits hold keeps its whole part and a decimal. */
export const shown = (fraction) =>
  fraction.isRounded ? rounded(fraction, Math.max(1, SHOWN_DIGITS - magnitude(fraction))) : fraction;

/** @type {(fraction: Fraction, places: number) => string} With exactly that many decimals. */
export function fixed(fraction, places) {
  const digits = `${abs(rounded(fraction, places).top)}`.padStart(places + 1, "0");
  const point = digits.length - places;
  return (fraction.top < 0n ? "-" : "") + digits.slice(0, point) + (places ? "." : "") + digits.slice(point);
}

/** @type {(fraction: Fraction) => number | TypedNumber} An ordinary number, if that holds all of it. */
export function numberOf(fraction) {
  const decimal = shown(fraction);
  // A decimal's denominator is 2 ** a * 5 ** b, so it has no more places than that has bits.
  const digits = plainDigits(fixed(decimal, decimal.bottom.toString(2).length - 1));
  const value = Number(digits);
  const fits = plainDigits(value) === digits && !isHuge(value);
  const isExact = !fraction.isRounded || fraction.top % fraction.bottom === 0n;
  if (!Number.isFinite(value) || !value || (fits && isExact)) return value;
  const number = new TypedNumber(fits ? `${value}` : digits);
  return Object.assign(number, { isCertain: true, fraction: isExact ? undefined : fraction });
}
