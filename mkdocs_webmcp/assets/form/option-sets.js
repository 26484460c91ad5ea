// Adds to the person's choice of an option the other choices that its `sets` makes.

import { textsOf } from "../core/entries.js";
import { differing, pick, without } from "./state/texts.js";

/** @import {Spec} from "../core/types.js" */
/** @import {Events, Texts} from "./state/types.js" */

/** @type {(spec: Spec, before: Texts, edit: Events["edited"]) => Events["edited"]} */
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
