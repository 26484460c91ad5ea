// Which parts of a form's values are secret. The build has decided it, and all that leaves a form asks here.

import { isMapping, isNested, parse, parseExactly, pathTo } from "../base/nested.js";
import { stringify } from "../base/numbers.js";
import { features } from "../features.js";

/** @import {Entry, Field, Spec, Values} from "../types.js" */
/** @typedef {(secret: any, path: string, field: Field) => unknown} Replace */

/** For keys that only appear once somebody types them. `forms/spec/fields/secrets.py` has the same pattern. */
const SECRET_NAME = /* @__PURE__ */ new RegExp(
  "(pass ?(word|wd|phrase|code)|secret|credential|authorization|\\b(pwd|t?otp|cv[vc]|jwt)( code)?" +
    "|(card|\\bcc) ?number|(\\bpin|security|one time|mfa|recovery) code" +
    "|(api|app|access|auth|private|secret|signing|encryption|license|master|subscription) ?key" +
    "|(?<!(page|paging|pagination|next|prev|previous|continuation|cursor|sync|idempotency|\\bper|\\b[be]os|stop) ?)" +
    "token(?!s))s?( (confirm|confirmation|again|repeat|value|hash))?$",
);

/** @type {(name: string) => boolean} */
export const isSecretName = (name) =>
  SECRET_NAME.test(
    name
      .slice(-100)
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .replace(/[^a-z]+/g, " ")
      .trim(),
  );

/** @type {(field: Field) => boolean} A private value that goes with requests: not a file, and not the server. */
export const isCredential = (field) => !!field.private && field.kind !== "file" && !field.server;

/** @type {(field: Field) => boolean} */
export const isSecret = (field) => !!field.secret;

/** @type {(spec: Pick<Spec, "fields">) => string[]} The top-level fields that are secret as a whole. */
export const secretNames = ({ fields }) => fields.filter(isSecret).map(({ name }) => name);

/** @type {(field: Field, key: string) => boolean} Of a key at any depth in the field's JSON. */
const isSecretKey = ({ secretKeys }, key) => !!secretKeys && (secretKeys.includes(key) || isSecretName(key));

/** @type {(field: Field) => boolean} */
const mayHoldSecret = (field) =>
  isSecret(field) || !!field.secretKeys || (field.of ? [field.of] : (field.fields ?? [])).some(mayHoldSecret);

/** @type {(value: unknown) => boolean} Nothing is given away by these, and a template must still see them as they are. */
const isBlank = (value) =>
  value === undefined || value === null || value === "" || typeof value === "boolean" || Number.isNaN(value);

/**
 * The value, with each secret text or number in it replaced. One that is replaced by undefined is left out.
 * @param {Field} field
 * @param {any} value
 * @param {Replace} replace
 * @returns {any}
 */
export function replaceSecrets(field, value, replace, path = field.name, isWithinSecret = false) {
  const isHidden = isWithinSecret || isSecret(field);
  if (field.kind === "file" || isBlank(value) || !(isHidden || mayHoldSecret(field))) return value;
  if (Array.isArray(value))
    return value.flatMap((row, at) => {
      const replaced = replaceSecrets(field.of ?? field, row, replace, pathTo(path, at), isHidden);
      return replaced === undefined && row !== undefined ? [] : [replaced];
    });
  if (!isMapping(value)) return isHidden ? replace(value, path, field) : value;
  const members = Object.entries(value).flatMap(([key, part]) => {
    const member = field.fields?.find(({ name }) => name === key);
    const isPartHidden = isHidden || (!member && isSecretKey(field, key));
    const replaced = replaceSecrets(member ?? field, part, replace, pathTo(path, key), isPartHidden);
    return replaced === undefined && part !== undefined ? [] : [[key, replaced]];
  });
  return Object.fromEntries(members);
}

/** @type {(spec: Pick<Spec, "fields">, values: Values, replace: Replace) => Values} */
export const replaceSecretsIn = ({ fields }, values, replace) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => {
      const field = fields.find((one) => one.name === name);
      return [name, field ? replaceSecrets(field, value, replace) : value];
    }),
  );

/** @type {(field: Field, value: any) => any} */
export const withoutSecrets = (field, value) => replaceSecrets(field, value, () => undefined);

/** @type {(spec: Pick<Spec, "fields">, values: Values) => Values} */
export const withoutSecretsIn = (spec, values) => replaceSecretsIn(spec, values, () => undefined);

/** @type {(field: Field, text: string) => string} JSON that is half typed cannot be taken apart, so it goes if it names a secret. */
function jsonWithoutSecrets(field, text) {
  const value = parseExactly(text);
  const unfinished = Number.isNaN(value) && features.schemas?.readUnfinished(text);
  if (unfinished) return features.schemas.writeUnfinished(withoutSecrets(field, unfinished.value));
  if (Number.isNaN(value))
    return text.split(/["':=,{}\n]/).some((key) => isSecretKey(field, key)) ? "" : text;
  const kept = withoutSecrets(field, value);
  return stringify(kept) === stringify(value) ? text : stringify(kept, undefined, 2);
}

/** @type {(field: Field, entry: Entry) => Entry} */
function entryWithoutSecrets(field, entry) {
  const { of, fields, secretKeys } = field;
  if (of && Array.isArray(entry)) return isSecret(of) ? [] : entry.map((row) => entryWithoutSecrets(of, row));
  if (fields && isMapping(entry)) {
    const kept = fields.filter((member) => !isSecret(member) && Object.hasOwn(entry, member.name));
    return Object.fromEntries(kept.map((one) => [one.name, entryWithoutSecrets(one, entry[one.name])]));
  }
  return secretKeys && Array.isArray(entry) ? entry.map((text) => jsonWithoutSecrets(field, text)) : entry;
}

/** @type {(field: Field, texts: string[]) => string[]} What the controls of a field that is not secret as a whole hold, without its secret parts. */
export function fieldTextsWithoutSecrets(field, texts) {
  if (!isNested(field)) return entryWithoutSecrets(field, texts);
  if (!texts[0] || !mayHoldSecret(field)) return texts;
  const entry = parse(texts[0]);
  return [entry === undefined ? "" : JSON.stringify(entryWithoutSecrets(field, entry))];
}

/** @type {(spec: Pick<Spec, "fields">, texts: Record<string, string[] | null>) => Record<string, string[] | null>} */
export const textsWithoutSecrets = ({ fields }, texts) =>
  Object.fromEntries(
    Object.entries(texts).flatMap(([name, held]) => {
      const field = fields.find((one) => one.name === name);
      if (field && isSecret(field)) return [];
      return [[name, field && held ? fieldTextsWithoutSecrets(field, held) : held]];
    }),
  );
