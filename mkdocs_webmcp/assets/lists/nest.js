// A list or an object in a form. One hidden control holds all that is entered in it, so the form's state treats
// it like any other field. The controls that the person sees are drawn from that, and write back to it.

import { isNested, parse } from "../core/base/nested.js";
import { fieldControlsOf } from "../page/controls.js";
import { element } from "../page/page.js";
import { partFor } from "./parts.js";

/** @import {Entry, Field} from "../core/types.js" */
/** @import {GeneratedForm} from "../generated/generated.js" */
/** @import {Texts} from "../state/types.js" */
/** @import {View} from "./parts.js" */

export class Nest {
  /**
   * @param {GeneratedForm} toolForm
   * @param {Field} field
   * @param {HTMLInputElement} holder
   */
  constructor(toolForm, field, holder) {
    const wrapper = /** @type {HTMLElement} */ (holder.parentElement);
    // Not the status line, which may be asking for a review.
    const announcer = element("span", { ariaLive: "polite" });
    announcer.style.cssText = "position:absolute;width:1px;height:1px;overflow:hidden;clip-path:inset(50%)";
    this.holder = holder;
    this.part = partFor(field, wrapper, {
      enter(/** @type {Entry} */ entry) {
        holder.value = JSON.stringify(entry);
      },
      commit: () => toolForm.takeEdits(),
      record() {
        toolForm.takeEdits();
        toolForm.dispatch({ type: "recorded" });
      },
      announce: (text) => announcer.replaceChildren(text),
    });
    wrapper.append(announcer);
  }

  /** @type {(view: Omit<View, "isSettled">, settled?: Texts) => void} `settled` is what the view's states were worked out for. */
  render(view, settled) {
    const { name, value } = this.holder;
    this.part.render(
      parse(value),
      { path: name, label: "" },
      { ...view, isSettled: settled?.[name]?.[0] === value },
    );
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
