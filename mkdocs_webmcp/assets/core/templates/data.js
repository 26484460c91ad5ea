// `data`: from the JSON that `forms/spec/tables/nested.py` writes to the values that templates read.

/** Calculates as a number, and prints as it was typed. */
class TypedNumber extends Number {
  /** @param {string} typed */
  constructor(typed) {
    super(typed);
    this.typed = typed;
  }

  toString() {
    return this.typed;
  }

  /** Version 3.10 must not become 3.1. */
  toJSON() {
    return `${this.valueOf()}` === this.typed ? this.valueOf() : this.typed;
  }
}

/** @type {(value: any, numbers: Map<string, TypedNumber>) => any} Equal numbers share one object, so that they work as keys. */
function decoded(value, numbers) {
  if (Array.isArray(value)) return value.map((item) => decoded(item, numbers));
  if (value?.keys) {
    const [keys, values] = decoded([value.keys, value.values], numbers);
    const pairs = keys.map((/** @type {any} */ key, /** @type {number} */ at) => [key, values[at]]);
    return Object.assign(new Map(pairs), { isFacts: true });
  }
  const typed = typeof value === "number" ? `${value}` : value?.number;
  if (!typed) return value;
  if (!numbers.has(typed)) numbers.set(typed, new TypedNumber(typed));
  return numbers.get(typed);
}

/**
 * Fills `needs.data` in place, so that every copy of the needs has it.
 * @type {NonNullable<import("../types.js").Needs["prepare"]>}
 */
export async function prepare(spec, { data, dataFile }) {
  if (!data || data.size) return;
  const pairs = spec.data ?? (await dataFile());
  if (!data.size) for (const [name, value] of decoded(pairs, new Map())) data.set(name, value);
}
