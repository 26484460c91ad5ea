// Reads and sets the controls of any form, hand-written ones too.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */
/** @typedef {Map<string, string[]>} Entries what each name holds: its texts, or its chosen options */

/**
 * A field named `elements` hides that property of its form, so it is read from the prototype.
 * @param {HTMLFormElement} form
 * @param {string} [selector]
 */
export const controlsOf = (form, selector = ":is(input,select,textarea)[name]") =>
  /** @type {Control[]} */ (
    [...Reflect.get(HTMLFormElement.prototype, "elements", form)].filter((one) => one.matches(selector))
  );

/** @type {(control: Control) => boolean} */
export const isTicked = ({ type }) => type === "checkbox" || type === "radio";

/** @type {(form: HTMLFormElement) => Control[]} The controls that a person can change. */
export const editableIn = (form) =>
  controlsOf(form).filter(({ type }) => !/hidden|file|submit|reset|button/.test(type));

/** @type {(controls: Control[]) => Entries} */
export function entriesOf(controls) {
  const entries = new Map(controls.map(({ name }) => [name, /** @type {string[]} */ ([])]));
  for (const control of controls) {
    const parts = control instanceof HTMLSelectElement ? control.selectedOptions : [control];
    if (isTicked(control) && !control.matches(":checked")) continue;
    for (const { value } of parts) entries.get(control.name)?.push(value);
  }
  return entries;
}

/**
 * Sets the controls that `entries` names, and lets the page's scripts know.
 * @type {(controls: Control[], entries: Entries) => void}
 */
export function setEntries(controls, entries) {
  for (const [name, values] of entries) {
    const named = controls.filter((control) => control.name === name);
    for (const [at, control] of named.entries()) {
      if (control instanceof HTMLSelectElement) {
        for (const option of control.options) option.selected = values.includes(option.value);
      } else if (isTicked(control)) {
        Object.assign(control, { checked: values.includes(control.value) });
      } else {
        control.value = values[at] ?? "";
      }
    }
    // Not `change`, on which some forms submit themselves.
    for (const control of named) control.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** @param {HTMLFormElement} form */
export const entriesIn = (form) => entriesOf(editableIn(form));

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
