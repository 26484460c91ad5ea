// The fields that change as a result of the person's edit in another: what an option sets, and the words for each change.

import { textsOf } from "../core/fields/entries.js";
import { wordingOf } from "../form/render.js";
import { byName } from "../page/controls.js";
import { say } from "../page/page.js";
import { differing, pick, same, without } from "../state/texts.js";

/** @import {Spec} from "../core/types.js" */
/** @import {Control} from "../page/controls.js" */
/** @import {Conditions, Events, Side, Texts} from "../state/types.js" */

/** @type {(controls: Control[], texts: string[]) => string} */
function labelsOf(controls, texts) {
  const parts = controls[0] instanceof HTMLSelectElement ? [...controls[0].options] : controls;
  const labels = texts.filter(Boolean).map((text) => {
    const part = parts.find(({ value }) => value === text);
    return (part?.closest("label")?.querySelector("span") ?? part)?.textContent || text;
  });
  return labels.join(", ") || "—";
}

/** @type {(form: HTMLFormElement, conditions: Conditions, side: Side) => string} `side` still has the conditions from before the edit. */
export function movesIn(form, { values, fields }, { conditions: earlier, editing }) {
  /** @type {(path: string, controls: Control[]) => string | undefined} */
  function sentenceFor(path, controls) {
    const { applies, moved, isReset, available, entry } = fields[path] ?? {};
    // A replacement within a list or an object is not stored, so it recurs at each edit. It is reported once.
    const isMoved = moved && (Object.hasOwn(values, path) || !earlier?.fields[path]?.moved);
    const isSet = applies && editing?.alsoSet?.includes(path) && !same(values[path], earlier?.values[path]);
    if (!isMoved && !isSet) return;
    const [field, texts] = [wordingOf(form).labelOf(path), isMoved ? entry : values[path]];
    if (isReset) return say("fieldWasReset", { field });
    if (controls[0].type === "checkbox" && !available)
      return say(texts.length ? "ticked" : "unticked", { field });
    if (available && !texts.some(Boolean)) return say(isMoved ? "dropped" : "emptied", { field });
    return say(isMoved && available ? "moved" : "changed", { field, value: labelsOf(controls, texts) });
  }
  if (!editing?.alsoSet?.length && !Object.values(fields).some(({ moved }) => moved)) return "";
  const all = /** @type {Control[]} */ ([...form.querySelectorAll("input,select,textarea")]);
  return [...byName(all)].flatMap(([path, controls]) => sentenceFor(path, controls) ?? []).join(" ");
}

/**
 * Adds to the person's choice of an option the other choices that its `sets` makes.
 * @type {(spec: Spec, before: Texts, edit: Events["edited"]) => Events["edited"]}
 */
export function withWhatItSets({ fields }, before, edit) {
  const { changes, editing } = edit;
  const sets = fields.find(({ name }) => name === editing?.field)?.sets;
  if (!editing || !sets) return edit;
  const chosen = without(changes[editing.field] ?? [], before[editing.field] ?? []);
  const values = Object.assign({}, ...sets.map(([option, its]) => chosen.includes(option) && its));
  const targets = fields.filter(({ name }) => Object.hasOwn(values, name));
  const texts = Object.fromEntries(targets.map((field) => [field.name, textsOf(field, values[field.name])]));
  const alsoSet = differing(texts, before);
  return { changes: { ...changes, ...pick(texts, alsoSet) }, editing: { ...editing, alsoSet } };
}
