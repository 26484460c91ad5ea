// A list or an object in a form. One hidden control holds all that is entered in it, so the form's state treats
// it like any other field. The controls that the person sees are drawn from that, and write back to it.

import { isNested, parse } from "../core/base/nested.js";
import { fieldControlsOf } from "../page/controls.js";
import { same } from "../state/texts.js";
import { partFor } from "./parts.js";
import { formAsOwner } from "./rows.js";

/** @import {Entry, Field} from "../core/types.js" */
/** @import {GeneratedForm} from "../generated/generated.js" */
/** @import {Texts} from "../state/types.js" */
/** @import {View} from "./parts.js" */

/** @typedef {Pick<View, "problems" | "states">} Marks */

/** @type {(path: string) => string[]} For `users[1].login`: `users`, `users[1]` and the path itself. */
const pathsDownTo = (path) => [...path.matchAll(/[.[]|$/g)].map(({ index }) => path.slice(0, index));

/** @type {(before: Marks, after: Marks) => Set<string>} The paths at or within which a state or a problem differs. */
function changedPaths(before, after) {
  const [earlier, states] = [before.states ?? {}, after.states ?? {}];
  const problems = same(before.problems, after.problems) ? [] : [...before.problems, ...after.problems];
  const paths = problems.map(({ field }) => field ?? "");
  if (earlier !== states) {
    for (const path in states) if (!same(states[path], earlier[path])) paths.push(path);
    for (const path in earlier) if (!Object.hasOwn(states, path)) paths.push(path);
  }
  return new Set(paths.flatMap(pathsDownTo));
}

export class Nest {
  /** @type {Marks} Those of the last render. */
  #marks = { problems: [] };
  /** @type {{json: string, entry: unknown} | undefined} What the holder last held. An edit keeps the other rows' objects. */
  #held;

  /**
   * @param {GeneratedForm} toolForm
   * @param {Field} field
   * @param {HTMLInputElement} holder
   */
  constructor(toolForm, field, holder) {
    const wrapper = /** @type {HTMLElement} */ (holder.parentElement);
    this.holder = holder;
    this.part = partFor(field, wrapper, {
      enter: (/** @type {Entry} */ entry) => {
        this.#held = { json: JSON.stringify(entry), entry };
        holder.value = this.#held.json;
      },
      ...formAsOwner(toolForm, wrapper),
    });
  }

  /**
   * @param {Omit<View, "isSettled">} view
   * @param {Texts | undefined} settled what the view's states were worked out for
   * @param {boolean} isOnlyChanges whether the controls still hold what was last drawn, apart from the person's edits
   */
  render(view, settled, isOnlyChanges) {
    const { name, value } = this.holder;
    const changed = isOnlyChanges ? changedPaths(this.#marks, view) : undefined;
    const isSettled = settled?.[name]?.[0] === value;
    this.#marks = view;
    if (this.#held?.json !== value) this.#held = { json: value, entry: parse(value) };
    this.part.render(this.#held.entry, { path: name, label: "" }, { ...view, changed, isSettled });
  }
}

/** @type {(toolForm: GeneratedForm) => Nest[]} */
export const nestsOf = (toolForm) =>
  fieldControlsOf(toolForm.form).flatMap((control) => {
    const field = toolForm.spec.fields.find(({ name }) => name === control.name);
    return field && isNested(field)
      ? new Nest(toolForm, field, /** @type {HTMLInputElement} */ (control))
      : [];
  });
