// A checkbox, a slider or a list always has a value. A PATCH, or `if_empty: omit`, sends only one that somebody chose.

import { isMapping, memberOf, pathTo, rootOf } from "../base/nested.js";
import { traitsOfKind } from "../fields/kinds.js";
import { isOnlySentIfSet } from "../fields/spec.js";

/** @import {Field, Host, Spec, Value, Values} from "../types.js" */
/**
 * @typedef {object} Place
 * @property {string} path
 * @property {any} entered what was there before the conditions and the defaults
 * @property {boolean} isSet
 * @property {boolean} isCalled whether a call has passed the field that this is in
 * @property {boolean} isInRow a list is replaced whole, so its rows are no changes
 */

/** @type {(spec: Spec, given: Values, host: Host) => Values} */
export function changesIn(spec, given, { turn = {} }) {
  const { passed = [], set = passed, called = passed, entered = given, needed = [], settled } = turn;
  const isPatch = spec.fetch.method === "patch";

  /** @type {(field: Field, value: any, place: Place) => Value} */
  function changeOf(field, value, place) {
    const { of, fields, send } = field;
    const { path, isSet, isInRow } = place;
    if (settled?.states[path]?.applies === false) return value;
    const holdsPlaceholder = needed.some((one) => rootOf(one, [path]) || rootOf(path, [one]));
    if (!isSet && !holdsPlaceholder && isOnlySentIfSet(spec, field, isPatch && !isInRow)) return undefined;
    if (field.judged && !(of ? Array.isArray(value) : isMapping(value))) return value;
    if (fields && isMapping(value ?? place.entered)) return membersOf(fields, value ?? {}, place);
    if (of && Array.isArray(value))
      return value.map((row, at) =>
        changeOf(of, row, {
          ...place,
          path: pathTo(path, at),
          entered: place.entered?.[at],
          isSet: true,
          isInRow: true,
        }),
      );
    if (value !== undefined || !isSet || !(isPatch || send?.ifEmpty === "omit")) return value;
    // `settle` empties an optional object whose members are all false or empty lists. These were set, so they are sent.
    if (place.entered === false || place.entered?.length === 0) return place.entered;
    return traitsOfKind(field).isText && send?.ifEmpty !== "null" ? "" : undefined;
  }

  /** @type {(fields: Field[], value: Values, place: Place) => Values} */
  function membersOf(fields, value, place) {
    // An empty object with required members was left alone, and the server would refuse an incomplete one.
    if (!Object.keys(value).length && fields.some(({ required }) => required)) return value;
    const members = fields.map((member) => {
      const { name } = member;
      const entered = memberOf(place.entered, name);
      // An empty text is set only by a call: the person has erased it.
      const isSet = entered !== undefined || (place.isCalled && Object.hasOwn(Object(place.entered), name));
      const inner = { ...place, path: pathTo(place.path, name), entered, isSet };
      return [name, changeOf(member, memberOf(value, name), inner)];
    });
    return Object.fromEntries(members.filter(([, member]) => member !== undefined));
  }

  const changes = { ...given };
  for (const field of spec.fields) {
    const { name } = field;
    const place = {
      path: name,
      entered: entered[name],
      isSet: set.includes(name),
      isCalled: called.includes(name),
      isInRow: false,
    };
    changes[name] = changeOf(field, given[name], place);
  }
  return changes;
}
