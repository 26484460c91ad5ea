// For a field from a schema, not set, null and "" are three values, though its control looks empty for each.
// Buttons beside the label enter the last two, and a line under the control says which one it holds.

import { isNested } from "../core/base/nested.js";
import { stringify } from "../core/base/numbers.js";
import { features } from "../core/features.js";
import { isBlankJson, nullsIn } from "../core/fields/cleared.js";
import { entryOf } from "../core/fields/entries.js";
import { asSent } from "../core/fields/spec.js";
import { unsetValue, valueOfEntry } from "../core/fields/values.js";
import { isSecret } from "../core/privacy/secrets.js";
import { labelOf, setAttribute } from "../form/render.js";
import { element, say } from "../page/page.js";
import { isOpen } from "../state/sides.js";

/** @import {Entry, Field, Spec, Value} from "../core/types.js" */

const MOST_SHOWN = 200;

/** @type {(spec: Spec, field: Field) => boolean} A query or a form's body has no way to spell one. */
const dropsEmptyList = (spec, field) =>
  !!spec.fetch && spec.fields.includes(field) && !features.requests.writesEmptyList(spec, field);

/** @type {(spec: Spec, field: Field) => Value[]} The empty values that a person can choose, beside leaving the field alone. */
function blanksOf(spec, field) {
  const { of, fields, judged, required, send } = field;
  if (!judged || field.private) return [];
  const isEmptyList = of && !required && !unsetValue(field) && !Number(field.min);
  const isEmptyObject = fields && !required && !fields.some((member) => member.required);
  return [
    judged.empty && !isNested(field) ? [""] : [],
    isEmptyList && !dropsEmptyList(spec, field) ? [[]] : [],
    isEmptyObject && send?.in !== "query" ? [{}] : [],
    (judged.types?.includes("null") ?? true) && !judged.hidesNull && send?.ifEmpty !== "null" ? [null] : [],
  ].flat();
}

/** @type {(blanks: Value[], choose: (blank: Value) => void) => HTMLElement} A second press chooses undefined. */
export function blankButtons(blanks, choose) {
  const buttons = blanks.map((blank) => {
    const [label, title] = blank === null ? ["null", say("setNull")] : [say("empty"), say("setEmpty")];
    const button = element(
      "button",
      { type: "button", value: stringify(blank), title, ariaLabel: title },
      label,
    );
    // Safari would take the focus out of the field, and the button out of sight, before the click.
    button.onmousedown = (event) => event.preventDefault();
    button.onclick = () => choose(button.ariaPressed === "true" ? undefined : blank);
    return button;
  });
  return element("span", { className: "webmcp-blanks", role: "group" }, ...buttons);
}

/** @type {(group: HTMLElement, json: string | undefined, isEmpty: boolean) => void} */
export function renderBlankButtons(group, json, isEmpty) {
  // Offered only in an empty field, where a press loses nothing.
  group.hidden = !group.children.length || !isEmpty;
  for (const button of group.querySelectorAll("button")) button.ariaPressed = `${button.value === json}`;
}

/** @type {(wrapper: Element, spec: Spec, field: Field, enter: (entry: Entry) => void) => HTMLElement} */
function addButtons(wrapper, spec, field, enter) {
  const group = blankButtons(blanksOf(spec, field), (blank) => enter(entryOf(field, blank)));
  // Before the control, so that Tab passes them by, and Shift+Tab reaches them.
  wrapper.querySelector(":scope > :is(label,legend)")?.after(group);
  return group;
}

/** @typedef {{entry: Entry, value: Value, json: string}} Held an entry, its value, and the JSON that is sent for it */

/** @type {WeakMap<Element, Held>} By each field's wrapper. An edit draws every field, but changes the entry of one. */
const lastHeld = new WeakMap();

/** @type {(wrapper: Element, field: Field, entry: Entry) => Held} */
function heldIn(wrapper, field, entry) {
  const last = lastHeld.get(wrapper);
  if (last && last.entry === entry) return last;
  const value = valueOfEntry(field, entry);
  const sent = isNested(field) && typeof entry !== "string" && value ? value : asSent(field, value);
  const held = { entry, value, json: sent === undefined || Number.isNaN(sent) ? "" : stringify(sent) };
  lastHeld.set(wrapper, held);
  return held;
}

/**
 * Draws the buttons, and returns the words for a value that the controls do not show.
 * @type {(wrapper: Element, field: Field, entry: Entry, control: any, enter: (entry: Entry) => void, spec: Spec) => string}
 */
export function renderBlanks(wrapper, field, entry, control, enter, spec) {
  const { value, json } = heldIn(wrapper, field, entry);
  if (field.kind === "json") {
    wrapper.toggleAttribute("data-webmcp-cleared", nullsIn(value, "").length > 0);
    return "";
  }
  const isDropped = json === "[]" && dropsEmptyList(spec, field);
  const isBlank = isBlankJson(json);
  /** @type {HTMLElement} */
  const group = wrapper.querySelector(":scope > .webmcp-blanks") ?? addButtons(wrapper, spec, field, enter);
  renderBlankButtons(group, json, value === undefined || isBlank);
  // Not a label: an agent that looks for the field by its label must find only the control.
  setAttribute(group, "title", labelOf(wrapper));
  wrapper.toggleAttribute("data-webmcp-cleared", isBlank && !isDropped);
  // The members of an object that is left out, or is null, are not sent at all.
  const isLeftOut = typeof entry === "string" || (value === undefined && !field.required);
  wrapper.toggleAttribute("data-webmcp-unsent", isNested(field) && isLeftOut);
  if (isDropped) return "";
  const isFile = !!spec.settings;
  if (isBlank) return say(isFile ? "setTo" : json === "null" ? "holdsNull" : "holdsEmpty", { json });
  const shown = `${entry?.[0]}`.replace(/\r\n?/g, "\n");
  const isUnseen =
    typeof entry === "string" ||
    (!isNested(field) && entry?.length > 1 && (!shown || control.value !== shown));
  return isUnseen && !isSecret(field)
    ? say(isFile ? "setTo" : "holds", { json: json.slice(0, MOST_SHOWN) + (json[MOST_SHOWN] ? "…" : "") })
    : "";
}

/**
 * The core matches a text only if that is quick. A browser would match whatever the control holds.
 * @param {HTMLFormElement} form
 */
export function dropPatterns(form) {
  for (const control of form.querySelectorAll("[pattern]")) control.removeAttribute("pattern");
}

/**
 * A string may have line breaks, so its control is a `<textarea>`. While it has one line, Enter acts as in an `<input>`.
 * @param {import("../generated/generated.js").GeneratedForm} toolForm
 */
export function listenToOneLineTexts(toolForm) {
  toolForm.form.addEventListener("keydown", (event) => {
    const { target, key, shiftKey, isComposing, repeat } = event;
    const isOneLine =
      target instanceof HTMLTextAreaElement && target.rows === 1 && !target.value.includes("\n");
    if (!isOneLine || key !== "Enter" || shiftKey || isComposing) return;
    event.preventDefault();
    if (!repeat && !isOpen(toolForm.state.call)) toolForm.button.click();
  });
}
