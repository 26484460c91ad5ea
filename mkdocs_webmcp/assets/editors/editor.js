// A setting that is more than one plain value. One control holds its JSON.

import { renderField } from "../fields/render-fields.js";
import { fieldControlsOf } from "../page/controls.js";

/** @import {Field} from "../core/types.js" */
/** @import {GeneratedForm} from "../generated/generated.js" */

export class Editor {
  /**
   * @param {Field} field
   * @param {HTMLTextAreaElement} holder
   */
  constructor(field, holder) {
    this.field = field;
    this.holder = holder;
    holder.hidden = false;
  }

  /** @param {Omit<import("../lists/part.js").View, "isSettled">} view */
  render(view) {
    const { field, holder } = this;
    const place = { field, path: field.name, entry: [holder.value], enter() {} };
    renderField(/** @type {Element} */ (holder.parentElement), [holder], place, view);
  }
}

/** @type {(toolForm: GeneratedForm) => Editor[]} */
export const editorsOf = (toolForm) =>
  fieldControlsOf(toolForm.form).flatMap((control) => {
    const field = toolForm.spec.fields.find(({ name }) => name === control.name);
    return field?.editor ? new Editor(field, /** @type {HTMLTextAreaElement} */ (control)) : [];
  });
