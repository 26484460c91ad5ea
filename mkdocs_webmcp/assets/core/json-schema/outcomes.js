// What a schema finds at one place of a value, and which alternative's findings are worth telling.

import { typeOf } from "./json-values.js";

/**
 * @typedef {{place: Place, keyword: string, limit: any}} Finding
 * @typedef {(steps: number) => void} Spend Counts work, and throws when there has been too much.
 */

/** A part of the value that is judged. There is one `Place` for each path, so places compare with `===`. */
export class Place {
  /** @type {Map<string | number, Place> | undefined} */
  children;
  /** @type {Map<unknown, Outcome> | undefined} By definition. Without it, nested alternatives take exponential time. */
  outcomes;
  /** @type {string | undefined} The same text for equal values, once it has been needed. */
  identity;
  /** @type {Set<object> | undefined} The `properties` that any schema here has, in whichever branch. */
  offered;
  /** Whether any schema has said something of this member. */
  isDescribed = false;

  /**
   * @param {any} value
   * @param {Place} [parent]
   * @param {string | number} [key]
   */
  constructor(value, parent, key = "") {
    this.value = value;
    this.parent = parent;
    this.key = key;
    this.type = typeOf(value);
  }

  /** @param {string | number} key */
  has(key) {
    return Object.hasOwn(this.value, key) && this.value[key] !== undefined;
  }

  /** @type {(key: string | number) => Place} */
  child(key) {
    this.children ??= new Map();
    const child = this.children.get(key) ?? new Place(this.has(key) ? this.value[key] : undefined, this, key);
    this.children.set(key, child);
    return child;
  }

  /** @returns {(string | number)[]} An object's keys, or an array's indexes. */
  get keys() {
    if (this.type === "array") return [...this.value.keys()];
    return this.type === "object" ? Object.keys(this.value).filter((key) => this.has(key)) : [];
  }

  /** @returns {(string | number)[]} */
  get path() {
    return this.parent ? [...this.parent.path, this.key] : [];
  }
}

export class Outcome {
  /** @type {Finding[]} */
  faults = [];
  /** @type {Finding[]} The skipped patterns. With any, a value without faults is only perhaps valid. */
  unchecked = [];
  /** @type {(string | number)[]} The keys or indexes that `unevaluated…` leaves alone. */
  evaluated = [];
  /** @type {object[]} The `properties` that applied here. */
  described = [];

  /**
   * @param {Place} place
   * @param {Spend} spend
   */
  constructor(place, spend) {
    this.place = place;
    this.spend = spend;
  }

  get mayPass() {
    return !this.faults.length;
  }

  get surelyPasses() {
    return this.mayPass && !this.unchecked.length;
  }

  /** @type {(keyword: string, limit: unknown, place?: Place) => void} */
  refuse(keyword, limit, place = this.place) {
    this.faults.push({ place, keyword, limit });
  }

  /** @type {(other: Outcome) => void} Takes over what another schema found, here or in a member. */
  adopt(other) {
    this.faults = this.joined(this.faults, other.faults);
    this.doubt(other);
    if (other.place !== this.place) return;
    this.evaluated = this.joined(this.evaluated, other.evaluated);
    this.described = this.joined(this.described, other.described);
  }

  /** @type {(other: Outcome) => void} Records that this outcome rests on the other's skipped patterns. */
  doubt(other) {
    this.unchecked = this.joined(this.unchecked, other.unchecked);
  }

  /** @type {<T>(own: T[], more: T[]) => T[]} */
  joined(own, more) {
    this.spend(more.length / 8);
    // Two routes to one definition bring the same findings, which would otherwise double at each level.
    for (const one of more.length > 1 ? new Set(more) : more) own.push(one);
    return own;
  }

  /** @type {(key: string | number) => boolean} */
  describes(key) {
    this.spend(this.described.length / 8);
    return this.described.some((properties) => Object.hasOwn(properties, key));
  }
}

/** @type {(fault: Finding) => unknown[] | undefined} */
const constantsOf = ({ keyword, limit }) =>
  keyword === "enum" ? limit : keyword === "const" ? [limit] : undefined;

/** @type {(branch: Outcome, place: Place) => unknown[] | undefined} The values that the branch wanted there instead. */
function wantedAt(branch, place) {
  branch.spend(branch.faults.length / 8);
  const fault = branch.faults.find((one) => one.place === place && constantsOf(one));
  const constants = fault && constantsOf(fault);
  branch.spend((constants?.length ?? 0) / 8);
  return constants;
}

/** @type {(branch: Outcome) => string[] | undefined} The types that the branch takes, unless the value has one of them. */
function otherTypes(branch) {
  const { place } = branch;
  const fault = branch.faults.find((one) => one.place === place && ["type", "false"].includes(one.keyword));
  if (fault) return fault.keyword === "type" ? fault.limit : [];
  const types = wantedAt(branch, place)?.map(typeOf);
  return types?.includes(place.type) ? undefined : types;
}

/** @type {(branches: Outcome[], outcome: Outcome) => void} Gives `outcome` the faults to tell when every branch has failed. */
export function blameLikeliest(branches, outcome) {
  const { place } = outcome;
  const members = place.type === "object" ? place.keys.map((key) => place.child(key)) : [];
  outcome.spend(branches.length * members.length);

  /** @type {(some: Outcome[], at: Place) => boolean} Refuses with one list, if each branch wanted constants there. */
  function listsConstants(some, at) {
    const lists = some.map((branch) => wantedAt(branch, at));
    if (!lists.every(Boolean)) return false;
    outcome.refuse("enum", [...new Set(lists.flat())], at);
    return true;
  }

  if (listsConstants(branches, place)) return;
  const fitting = branches.filter((branch) => !otherTypes(branch));
  if (!fitting.length) {
    const types = [...new Set(branches.flatMap(otherTypes))];
    outcome.refuse(types.length ? "type" : "false", types.length ? types : false);
  } else if (fitting.length > 1 && [place, ...members].some((at) => listsConstants(fitting, at))) {
    // Without a branch, no key can be called unknown.
    for (const { key } of members) outcome.evaluated.push(key);
  } else {
    outcome.adopt(likeliest(fitting, members));
  }
}

/** @type {(branches: Outcome[], members: Place[]) => Outcome} */
function likeliest(branches, members) {
  // Only a member that several branches describe can tell them apart.
  const shared = members.filter(({ key }) => branches.filter((one) => one.describes(key)).length > 1);
  const ranked = branches.map((branch) => ({
    branch,
    mismatches: [branch.place, ...shared].filter((at) => wantedAt(branch, at)).length,
    known: members.filter(({ key }) => branch.describes(key)).length,
    faults: new Set(branch.faults).size,
  }));
  ranked.sort((a, b) => a.mismatches - b.mismatches || b.known - a.known || a.faults - b.faults);
  return ranked[0].branch;
}
