// Values to try for a list or an object: its sample, and that sample with each other choice of its members.

import { isNested, memberOf } from "../base/nested.js";
import { stringify } from "../base/numbers.js";
import { mapMembers } from "../fields/values.js";
import { allowedChoices, combinations, isFree } from "./choices.js";

/** @import {Field, Host, Value, Values} from "../types.js" */
/** @import {Chooser} from "./choices.js" */

const MOST_VARIANTS = 200;

/** @type {(field: Field, sample: Value) => Field} Gives a field without choices the value to try. */
export function withSample(field, sample) {
  if (!isFree(field) || sample === undefined) return field;
  return { ...field, default: field.kind === "json" ? stringify(sample) : sample };
}

/** @type {(field: Field, sample: any, values: Values, host: Host) => Generator<Value>} Only the first row varies. */
function* variantsOf({ of, fields = [], required, min }, sample, values, host) {
  if (of) {
    const [first, ...others] = sample;
    const fewest = Number(min ?? 0);
    if (!required && !fewest) yield [];
    const lacking = Math.max(0, fewest - 1 - others.length);
    for (const row of choicesWithin(withSample(of, first), values, host))
      yield [row, ...others, ...Array(lacking).fill(row)];
    return;
  }
  const members = fields.map((member) => withSample(member, memberOf(sample, member.name)));
  const blank = Object.fromEntries(members.map(({ name }) => [name, undefined]));
  for (const all of combinations(members, host, { ...values, ...blank }, choicesWithin))
    yield mapMembers(members, all, (_, value) => value);
}

/** @type {Chooser} */
export function* choicesWithin(field, values, host) {
  for (const choice of allowedChoices(field, values, host)) {
    if (!isNested(field) || choice === undefined) {
      yield choice;
      continue;
    }
    let count = 0;
    for (const variant of variantsOf(field, choice, values, host)) {
      if (++count > MOST_VARIANTS) break;
      yield variant;
    }
  }
}
