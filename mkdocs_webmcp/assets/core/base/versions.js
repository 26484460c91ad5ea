// The order of versions: 3.9, 3.10, and 1.1.1-rc1, 1.1.1, 1.1.1k, 1.1.2.

import agreed from "./agreed.json" with { type: "json" };

/** Not `3.x`, which names many versions. */
const VERSION = /^v?\d+(?!\d)(\.\d+(?!\d))*(?!\.(\d|x\b))([-._+~]?[a-z\d]|(?<=\.\d+\w{0,3}) [a-z])*$/i;
/** What follows `+` describes a build, and has no order. */
const PARTS = /^v?(\d+(?:\.\d+)*)([^+]*)/;
/** The words for what comes before a release, earliest first. A bare letter, as in OpenSSL's 1.1.1a, comes after it. */
const STAGES = [
  /^(dev|devel|snapshot|nightly|canary|next|ea)$/,
  /^(alpha|a)$/,
  /^(beta|b)$/,
  /^(milestone|m|pre|preview)$/,
  /^(rc|cr|c)$/,
];

/** @type {(text: unknown) => boolean} */
export const isVersion = (text) =>
  `${text}`.length <= agreed.maxVersionLength && VERSION.test(`${text}`.trim());

/** @typedef {bigint | string} Part */

/** @type {(text: string) => {release: Part[], suffix: Part[]} | undefined} */
function parse(text) {
  const [, numbers, rest] = PARTS.exec(text.trim().toLowerCase()) ?? [];
  if (!numbers) return undefined;
  const release = numbers.split(".").map(BigInt);
  while (release.at(-1) === 0n) release.pop();
  const words = rest.match(/\d+|\p{L}+/gu) ?? [];
  const isPatchLetter = /^[a-z](?![a-z]|\.?\d)/.test(rest);
  const suffix = words.map((word, at) => {
    if (/^\d/.test(word)) return BigInt(word);
    const stage = isPatchLetter && !at ? -1 : STAGES.findIndex((names) => names.test(word));
    return stage < 0 ? word : BigInt(stage - STAGES.length - 1);
  });
  return { release, suffix };
}

/** @type {(a: any, b: any) => number} */
const compare = (a, b) => (a < b ? -1 : Number(a > b));

/** @type {(a: Part[], b: Part[]) => number} A missing part is -1, and a stage is less. Words come last. */
function compareParts(a, b) {
  for (let at = 0; at < Math.max(a.length, b.length); at++) {
    const [first, second] = [a[at] ?? -1n, b[at] ?? -1n];
    const order = compare(typeof first === "string", typeof second === "string") || compare(first, second);
    if (order) return order;
  }
  return 0;
}

/**
 * Negative if `a` is earlier, and 0 for 3.9 and v3.9.0. A text that does not begin as a version comes after all that do.
 * @type {(a: unknown, b: unknown) => number}
 */
export function compareVersions(a, b) {
  const [first, second] = [a, b].map((one) => parse(`${one}`));
  if (!first || !second) return compare(!first, !second) || compare(`${a}`, `${b}`);
  return compareParts(first.release, second.release) || compareParts(first.suffix, second.suffix);
}
