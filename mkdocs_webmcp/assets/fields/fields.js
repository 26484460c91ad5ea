// Between a generated form's controls and the typed values that the core works with.

import { isNested } from "../core/base/nested.js";
import { textsOf } from "../core/fields/entries.js";
import { typedValue } from "../core/fields/values.js";
import { byName, fieldControlsOf, read } from "../page/controls.js";
import { same } from "../state/texts.js";

/** @import {Field, Problem, Spec, Values} from "../core/types.js" */
/** @import {Conditions, Texts} from "../state/types.js" */

/** @type {(form: HTMLFormElement) => Map<string, import("../page/controls.js").Control[]>} */
const enabledFields = (form) => byName(fieldControlsOf(form).filter(({ disabled }) => !disabled));

/** @type {(control: HTMLInputElement) => any} */
function filesIn({ files, multiple }) {
  const chosen = [...(files ?? [])].map((content) => ({
    name: content.name,
    type: content.type,
    size: content.size,
    content,
  }));
  return multiple && chosen.length ? chosen : chosen[0];
}

/** @type {(form: HTMLFormElement, spec: Spec, texts: Texts) => Values} */
export const valuesOf = (form, { fields }, texts) =>
  Object.fromEntries(
    [...enabledFields(form)].map(([name, [control]]) => {
      if (control.type === "file") return [name, filesIn(/** @type {HTMLInputElement} */ (control))];
      // The site's own script may have added a control, such as a CAPTCHA's token.
      const field = fields.find((one) => one.name === name) ?? { name, type: "text", kind: "text" };
      return [name, typedValue(field, Object.hasOwn(texts, name) ? texts[name] : [])];
    }),
  );

/**
 * `texts`, with the changes that the conditions have made to their values. A field that does not apply keeps its text.
 * @type {(spec: Spec, texts: Texts, before: Values, settled: Values, fields: Conditions["fields"]) => Conditions}
 */
export function conditionsOf(spec, texts, before, settled, fields) {
  // What the conditions do within a list or an object is shown, but is not stored in the field's hidden control.
  const isChanged = (/** @type {Field} */ field) =>
    isNested(field) ? !!fields[field.name].entry : !same(before[field.name], settled[field.name]);
  const changes = spec.fields
    .filter((field) => Object.hasOwn(before, field.name) && fields[field.name]?.applies && isChanged(field))
    .map((field) => [
      field.name,
      isNested(field) ? [JSON.stringify(fields[field.name].entry)] : textsOf(field, settled[field.name]),
    ]);
  return { values: { ...texts, ...Object.fromEntries(changes) }, fields };
}

/**
 * What the browser would submit if the form held `texts`.
 * @type {(form: HTMLFormElement, texts: Texts, fields: Conditions["fields"]) => [string, string][]}
 */
export function entriesOf(form, texts, fields) {
  const data = new FormData(form);
  for (const [name, controls] of enabledFields(form)) {
    const applies = fields[name]?.applies !== false && controls[0].form === form;
    if (applies && data.has(name) && same(texts[name], read(controls)[name])) continue;
    data.delete(name);
    for (const text of (applies && texts[name]) || []) data.append(name, text);
  }
  return /** @type {[string, string][]} */ ([...data]);
}

/**
 * What the browser objects to beyond the spec: a limit or a message that the site's own script has set.
 * @type {(form: HTMLFormElement, spec: Spec) => Problem[]}
 */
export const browsersProblems = (form, { fields }) =>
  [...enabledFields(form)]
    // A control only shows the value of a field from a schema.
    .filter(
      ([name, [{ validity }]]) =>
        validity.customError || !fields.some((one) => one.name === name && one.judged),
    )
    .filter(([, [first, second]]) => first.validationMessage && !(second && first.validity.valueMissing))
    .map(([field, [first]]) => ({ field, message: first.validationMessage }));
