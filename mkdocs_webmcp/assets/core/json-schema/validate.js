// Judges a value by a JSON Schema, in the one dialect that forms/schema/dialect.py writes.

import { compare, constantFrom, isMultiple, scalarIdentity, textOf } from "./json-values.js";
import { blameLikeliest, Outcome, Place } from "./outcomes.js";

/**
 * @typedef {boolean | Keywords} Schema
 * @typedef {Record<string, any>} Keywords Those of draft 2020-12. A limit that `JSON.parse` would round is a text.
 *   `uncheckedPattern` and `uncheckedPatternProperties` hold the patterns that cannot be matched safely.
 * @typedef {(string | number)[]} Path
 *
 * @typedef {object} Fault
 * @property {Path} path For `required`, `dependentRequired`, `additionalProperties` and `propertyNames`, it ends with the key.
 * @property {string} keyword "false" where the schema allows no value at all.
 * @property {any} limit The keyword's value, except for these:
 *   `type`: always a list. `additionalProperties`: the known names. `dependentRequired`: the key that needs this one.
 *   `propertyNames`: the name's own `{keyword, limit}`. `uniqueItems`: the indexes of two equal items.
 *   `oneOf`: how many branches fit. `contains` and `maxContains`: how many items must or may fit.
 *
 * @typedef {object} Options
 * @property {Record<string, Schema>} [definitions] What `#/$defs/NAME` refers to.
 * @property {(pattern: string, text: string) => boolean} search Whether the pattern matches any part of the text.
 * @property {(format: string, text: string) => boolean} isFormat True for a format that it does not know.
 *
 * @typedef {object} Verdict
 * @property {Fault[]} faults
 * @property {{path: Path, pattern: string}[]} unchecked The skipped patterns that applied to a text or a key.
 * @property {{path: Path, names: string[]}[]} undescribed The keys that no schema speaks of, with the names beside them.
 * @property {boolean} isTooHard Whether it gave up. The lists are then empty, and the value is not known to be valid.
 */

const MAX_STEPS = 500_000;
/** Of schemas within schemas. Each takes up to five calls, and the stack of the build's engine holds about 640. */
const MAX_DEPTH = 120;
const CHARACTERS_PER_STEP = 200;

class TooHard extends Error {}

/** @type {(schema: Schema, value: unknown, options: Options) => Verdict} */
export function validate(schema, value, options) {
  const judge = new Judge(options);
  try {
    const root = new Place(value);
    const outcome = judge.outcome(schema, root);
    const unchecked = judge.told(outcome.unchecked).map(({ path, limit }) => ({ path, pattern: limit }));
    return {
      faults: judge.told(outcome.faults),
      unchecked,
      undescribed: undescribedIn(root),
      isTooHard: false,
    };
  } catch (error) {
    // A `RangeError` means that the caller had already used much of the stack.
    if (!(error instanceof TooHard || error instanceof RangeError)) throw error;
    return { faults: [], unchecked: [], undescribed: [], isTooHard: true };
  }
}

/** @type {(place: Place) => Verdict["undescribed"]} */
function undescribedIn(place) {
  const within = [...(place.children?.values() ?? [])].flatMap(undescribedIn);
  const keys = place.offered ? place.keys.filter((key) => !place.child(key).isDescribed) : [];
  if (!keys.length) return within;
  const names = [...new Set([...(place.offered ?? [])].flatMap(Object.keys))];
  return [...keys.map((key) => ({ path: place.child(key).path, names })), ...within];
}

/** @type {(keywords: Keywords, name: string, count: number, outcome: Outcome) => void} Checks a pair such as `minItems` and `maxItems`. */
function checkCount(keywords, name, count, outcome) {
  if (count < keywords[`min${name}`]) outcome.refuse(`min${name}`, keywords[`min${name}`]);
  if (count > keywords[`max${name}`]) outcome.refuse(`max${name}`, keywords[`max${name}`]);
}

/** @type {Record<string, (value: unknown, limit: unknown) => boolean>} */
const NUMBER_RULES = {
  minimum: (value, limit) => compare(value, limit) >= 0,
  maximum: (value, limit) => compare(value, limit) <= 0,
  exclusiveMinimum: (value, limit) => compare(value, limit) > 0,
  exclusiveMaximum: (value, limit) => compare(value, limit) < 0,
  multipleOf: isMultiple,
};

/** One validation, which counts its steps. */
class Judge {
  steps = 0;
  depth = 0;
  /** @type {Map<unknown, {values: unknown[], identities: Set<string>}>} Each `enum` and `const` is read once. */
  constants = new Map();

  /** @param {Options} options */
  constructor(options) {
    this.options = options;
  }

  /** @type {import("./outcomes.js").Spend} */
  spend = (steps) => {
    this.steps += steps;
    if (this.steps > MAX_STEPS || this.depth > MAX_DEPTH) throw new TooHard();
  };

  /** @type {(findings: import("./outcomes.js").Finding[]) => Fault[]} Each only once, though several schemas may have found it. */
  told(findings) {
    const faults = new Map();
    for (const { place, keyword, limit } of new Set(findings)) {
      const fault = { path: place.path, keyword, limit };
      const text = JSON.stringify(fault);
      this.spend(text.length / CHARACTERS_PER_STEP);
      faults.set(text, fault);
    }
    return [...faults.values()];
  }

  /** @type {(schema: Schema, place: Place) => Outcome} */
  outcome(schema, place) {
    const outcome = new Outcome(place, this.spend);
    this.depth++;
    this.spend(1);
    if (schema === false) outcome.refuse("false", false);
    else if (schema !== true && this.checkType(schema, outcome)) {
      this.checkConstants(schema, outcome);
      if (place.type === "string") this.checkString(schema, outcome);
      else if (place.type === "array") this.checkArray(schema, outcome);
      else if (place.type === "object") this.checkObject(schema, outcome);
      else if (place.type === "integer" || place.type === "number") this.checkNumber(schema, outcome);
      this.checkCombined(schema, outcome);
      this.checkUnevaluated(schema, outcome);
    }
    this.depth--;
    return outcome;
  }

  /** @type {(keywords: Keywords, outcome: Outcome) => boolean} Whether it fits. If not, other faults would only distract. */
  checkType({ type }, outcome) {
    if (type === undefined) return true;
    const types = Array.isArray(type) ? type : [type];
    const actual = outcome.place.type;
    const fits = types.includes(actual) || (actual === "integer" && types.includes("number"));
    if (!fits) outcome.refuse("type", types);
    return fits;
  }

  /** @type {(keywords: Keywords, outcome: Outcome) => void} */
  checkConstants(keywords, outcome) {
    if (keywords.enum) {
      const { values, identities } = this.constantsOf(keywords.enum, keywords.enum);
      if (!identities.has(this.identity(outcome.place))) outcome.refuse("enum", values);
    }
    if (keywords.const !== undefined) {
      const { values, identities } = this.constantsOf(keywords, [keywords.const]);
      if (!identities.has(this.identity(outcome.place))) outcome.refuse("const", values[0]);
    }
  }

  /** @type {(owner: unknown, written: unknown[]) => {values: unknown[], identities: Set<string>}} */
  constantsOf(owner, written) {
    let constants = this.constants.get(owner);
    if (!constants) {
      const values = written.map(constantFrom);
      constants = { values, identities: new Set(values.map((one) => this.identity(new Place(one)))) };
      this.constants.set(owner, constants);
    }
    return constants;
  }

  /** @type {(place: Place) => string} The same text for equal values, whatever the order of their keys. */
  identity(place) {
    if (place.identity !== undefined) return place.identity;
    this.depth++;
    this.spend(1);
    const members = place.keys.map((key) => `${JSON.stringify(key)}:${this.identity(place.child(key))}`);
    const isScalar = place.type !== "array" && place.type !== "object";
    place.identity = isScalar ? scalarIdentity(place.value) : `${place.type}(${members.sort()})`;
    this.spend(place.identity.length / CHARACTERS_PER_STEP);
    this.depth--;
    return place.identity;
  }

  /** @type {(keywords: Keywords, outcome: Outcome) => void} */
  checkNumber(keywords, outcome) {
    const { value } = outcome.place;
    for (const keyword in NUMBER_RULES) {
      const limit = keywords[keyword];
      if (limit === undefined) continue;
      // Dividing long numbers takes quadratic time.
      this.spend(((textOf(value).length + textOf(limit).length) / CHARACTERS_PER_STEP) ** 2);
      if (!NUMBER_RULES[keyword](value, limit)) outcome.refuse(keyword, limit);
    }
  }

  /** @type {(pattern: string, text: string) => boolean} */
  search(pattern, text) {
    this.spend(1 + text.length / CHARACTERS_PER_STEP);
    return this.options.search(pattern, text);
  }

  /** @type {(keywords: Keywords, outcome: Outcome) => void} */
  checkString(keywords, outcome) {
    const { place } = outcome;
    const { pattern, uncheckedPattern, format, minLength, maxLength } = keywords;
    const text = place.value;
    if (format || minLength || maxLength !== undefined) {
      this.spend(text.length / CHARACTERS_PER_STEP);
      checkCount(keywords, "Length", text.replace(/[\ud800-\udbff][\udc00-\udfff]/g, "_").length, outcome);
    }
    if (pattern !== undefined && !this.search(pattern, text)) outcome.refuse("pattern", pattern);
    if (format && !this.options.isFormat(format, text)) outcome.refuse("format", format);
    if (uncheckedPattern !== undefined) {
      outcome.unchecked.push({ place, keyword: "pattern", limit: uncheckedPattern });
    }
  }

  /** @type {(schema: Schema, key: string | number, outcome: Outcome) => void} */
  checkMember(schema, key, outcome) {
    outcome.adopt(this.outcome(schema, outcome.place.child(key)));
    outcome.evaluated.push(key);
  }

  /** @type {(keywords: Keywords, outcome: Outcome) => void} */
  checkArray(keywords, outcome) {
    const { prefixItems = [], items } = keywords;
    const { length } = outcome.place.value;
    checkCount(keywords, "Items", length, outcome);
    if (items === false && length > prefixItems.length) outcome.refuse("maxItems", prefixItems.length);
    const end = items === undefined ? Math.min(length, prefixItems.length) : length;
    for (let at = 0; at < end; at++) this.checkMember(prefixItems[at] ?? (items || true), at, outcome);
    if (keywords.contains !== undefined) this.checkContains(keywords, outcome);
    if (keywords.uniqueItems) this.checkUnique(outcome);
  }

  /** @type {(keywords: Keywords, outcome: Outcome) => void} */
  checkContains({ contains, minContains = 1, maxContains }, outcome) {
    const { place } = outcome;
    const fitting = place.keys
      .map((at) => this.outcome(contains, place.child(at)))
      .filter((one) => one.mayPass);
    for (const one of fitting) {
      outcome.doubt(one);
      outcome.evaluated.push(one.place.key);
    }
    if (fitting.length < minContains) outcome.refuse("contains", minContains);
    if (fitting.filter((one) => one.surelyPasses).length > maxContains)
      outcome.refuse("maxContains", maxContains);
  }

  /** @type {(outcome: Outcome) => void} */
  checkUnique(outcome) {
    const indexes = new Map();
    this.spend(outcome.place.value.length / 4);
    for (const at of outcome.place.keys) {
      const identity = this.identity(outcome.place.child(at));
      if (indexes.has(identity)) return outcome.refuse("uniqueItems", [indexes.get(identity), at]);
      indexes.set(identity, at);
    }
  }

  /** @type {(keywords: Keywords, outcome: Outcome) => void} */
  checkObject(keywords, outcome) {
    const { place } = outcome;
    const { properties, required = [], dependentRequired, dependentSchemas, propertyNames } = keywords;
    const keys = /** @type {string[]} */ (place.keys);
    this.spend((keys.length + required.length) / 4);
    checkCount(keywords, "Properties", keys.length, outcome);
    if (properties) {
      outcome.described.push(properties);
      place.offered = (place.offered ?? new Set()).add(properties);
    }
    for (const name of required) if (!place.has(name)) outcome.refuse("required", true, place.child(name));
    const others = keys.filter((key) => !this.checkProperty(keywords, key, outcome));
    const patterns = Object.keys(keywords.patternProperties ?? {});
    if (keywords.additionalProperties === false && patterns.length && !outcome.described.length)
      for (const key of others)
        this.refuseName({ keyword: "pattern", limit: patterns.join("|") }, key, outcome);
    else this.checkOthers(keywords.additionalProperties, others, outcome);
    for (const key of keys) {
      if (propertyNames !== undefined) this.checkName(propertyNames, key, outcome);
      for (const name of own(dependentRequired, key) ?? []) {
        this.spend(1);
        if (!place.has(name)) outcome.refuse("dependentRequired", key, place.child(name));
      }
      const dependent = own(dependentSchemas, key);
      if (dependent !== undefined) outcome.adopt(this.outcome(dependent, place));
    }
  }

  /** @type {(keywords: Keywords, key: string, outcome: Outcome) => boolean} Whether a name or a pattern covers the key. */
  checkProperty({ properties, patternProperties, uncheckedPatternProperties }, key, outcome) {
    const named = own(properties, key);
    const schemas = named === undefined ? [] : [named];
    for (const pattern in patternProperties) {
      if (this.search(pattern, key)) schemas.push(patternProperties[pattern]);
    }
    for (const pattern in uncheckedPatternProperties) {
      // The key is taken to match if its value fits, and not to match otherwise.
      const place = outcome.place.child(key);
      outcome.unchecked.push({ place, keyword: "pattern", limit: pattern });
      if (this.outcome(uncheckedPatternProperties[pattern], place).mayPass) schemas.push(true);
    }
    for (const schema of schemas) this.checkMember(schema, key, outcome);
    if (schemas.length) outcome.place.child(key).isDescribed = true;
    return schemas.length > 0;
  }

  /** @type {(schema: Schema, key: string, outcome: Outcome) => void} */
  checkName(schema, key, outcome) {
    const name = this.outcome(schema, new Place(key, outcome.place, key));
    outcome.doubt(name);
    if (name.mayPass) return;
    const [{ keyword, limit }] = name.faults;
    this.refuseName({ keyword, limit }, key, outcome);
  }

  /** @type {(reason: {keyword: string, limit: unknown}, key: string, outcome: Outcome) => void} */
  refuseName(reason, key, outcome) {
    outcome.refuse("propertyNames", reason, outcome.place.child(key));
    outcome.evaluated.push(key);
  }

  /** @type {(schema: Schema | undefined, keys: (string | number)[], outcome: Outcome) => void} Judges the members that nothing else covers. */
  checkOthers(schema, keys, outcome) {
    if (schema === undefined || !keys.length) return;
    if (schema !== false || outcome.place.type === "array") {
      for (const key of keys) {
        this.checkMember(schema, key, outcome);
        outcome.place.child(key).isDescribed ||= Object.keys(schema).length > 0;
      }
      return;
    }
    const known = outcome.described.flatMap((all) => Object.keys(all).filter((name) => own(all, name)));
    this.spend(keys.length + known.length / 8);
    const names = [...new Set(known)];
    for (const key of keys) {
      outcome.refuse("additionalProperties", names, outcome.place.child(key));
      outcome.evaluated.push(key);
    }
  }

  /** @type {(keywords: Keywords, outcome: Outcome) => void} */
  checkUnevaluated({ unevaluatedItems, unevaluatedProperties }, outcome) {
    const schema = outcome.place.type === "array" ? unevaluatedItems : unevaluatedProperties;
    if (schema === undefined) return;
    const evaluated = new Set(outcome.evaluated);
    const others = outcome.place.keys.filter((key) => !evaluated.has(key));
    this.checkOthers(schema, others, outcome);
  }

  /** @type {(keywords: Keywords, outcome: Outcome) => void} The keywords that judge the same place by other schemas. */
  checkCombined(keywords, outcome) {
    const { place } = outcome;
    if (keywords.$ref) outcome.adopt(this.referred(keywords.$ref, place));
    for (const part of keywords.allOf ?? []) outcome.adopt(this.outcome(part, place));
    if (keywords.anyOf) this.checkBranches(keywords.anyOf, false, outcome);
    if (keywords.oneOf) this.checkBranches(keywords.oneOf, true, outcome);
    if (keywords.if !== undefined) this.checkCondition(keywords, outcome);
    if (keywords.not !== undefined) {
      const forbidden = this.outcome(keywords.not, place);
      if (forbidden.surelyPasses) outcome.refuse("not", keywords.not);
      else if (forbidden.mayPass) outcome.doubt(forbidden);
    }
  }

  /** @type {(reference: string, place: Place) => Outcome} */
  referred(reference, place) {
    const definition = own(this.options.definitions, reference.slice("#/$defs/".length));
    if (definition === undefined) throw new Error(`There is no definition ${reference}`);
    place.outcomes ??= new Map();
    const outcome = place.outcomes.get(definition) ?? this.outcome(definition, place);
    place.outcomes.set(definition, outcome);
    return outcome;
  }

  /** @type {(schemas: Schema[], isExclusive: boolean, outcome: Outcome) => void} */
  checkBranches(schemas, isExclusive, outcome) {
    const branches = [];
    for (const schema of schemas) branches.push(this.outcome(schema, outcome.place));
    const passing = branches.filter((one) => one.mayPass);
    if (!passing.length) return blameLikeliest(branches, outcome);
    const sure = passing.filter((one) => one.surelyPasses).length;
    if (isExclusive && sure > 1) outcome.refuse("oneOf", sure);
    for (const branch of passing) {
      // Beside a branch that surely fits, a skipped pattern matters only through the members that it covers.
      if (branch.surelyPasses || !sure || isExclusive || branch.evaluated.length) outcome.adopt(branch);
    }
  }

  /** @type {(keywords: Keywords, outcome: Outcome) => void} */
  checkCondition(keywords, outcome) {
    const { then: met = true, else: unmet = true } = keywords;
    const condition = this.outcome(keywords.if, outcome.place);
    if (condition.mayPass) outcome.adopt(condition);
    if (condition.mayPass && !condition.surelyPasses) this.checkBranches([met, unmet], false, outcome);
    else outcome.adopt(this.outcome(condition.mayPass ? met : unmet, outcome.place));
  }
}

/** @type {(entries: any, key: string) => any} A key such as `constructor` is not inherited. */
const own = (entries, key) => (entries && Object.hasOwn(entries, key) ? entries[key] : undefined);
