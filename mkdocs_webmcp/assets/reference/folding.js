// A large form starts small: its optional fields are folded until they hold something, or the person adds them.

import { rootOf } from "../core/base/nested.js";
import { labelOf } from "../form/render.js";
import { bringIntoView } from "../form/reveal.js";
import { fieldControlsOf } from "../page/controls.js";
import { element, say } from "../page/page.js";
import { answerOf, problemsOf } from "../state/display.js";
import { front, setOn } from "../state/sides.js";
import { differing, same } from "../state/texts.js";

/** @import {Problem} from "../core/types.js" */
/** @import {GeneratedForm} from "../generated/generated.js" */
/** @import {State} from "../state/types.js" */

const FOLDED = "data-webmcp-folded";
const FOCUSABLE = "input,select,textarea,summary,button:not(.webmcp-fold,.webmcp-blanks *)";

/** @type {(state: State) => string[]} A field may look empty and still be sent, as one that a call has passed. */
function filledIn(state) {
  const { call, traits } = state;
  const side = front(state);
  return [
    ...differing(side.values, traits.defaults),
    ...setOn(state, side).filter((name) => traits.optional.includes(name)),
    ...(side === call ? call.passed : []),
  ];
}

export class Folding {
  /** @type {Map<string, HTMLElement>} The wrapper of each top-level field. */
  #wrappers = new Map();
  /** @type {Map<string, HTMLElement>} The Remove button of each field that can fold. */
  #removers = new Map();
  /** @type {Set<string>} The fields that stay in sight though they are empty: the person has added or used them. */
  #kept = new Set();
  /** @type {State["remark"]} That of the last render. */
  #remark;

  /**
   * @param {GeneratedForm} toolForm
   * @param {(label: string, next?: HTMLElement) => void} onRemoved `next` is the Remove button of the next field in sight
   */
  constructor(toolForm, onRemoved) {
    this.toolForm = toolForm;
    this.onRemoved = onRemoved;
    for (const control of fieldControlsOf(toolForm.form)) {
      const wrapper = control.closest(".webmcp-field");
      if (wrapper instanceof HTMLElement) this.#wrappers.set(control.name, wrapper);
    }
    for (const [name, wrapper] of this.#wrappers)
      if (wrapper.hasAttribute(FOLDED)) this.#letFold(name, wrapper);
    toolForm.form.addEventListener("reset", () => this.#kept.clear(), true);
  }

  /** @type {(name: string, wrapper: HTMLElement) => void} */
  #letFold(name, wrapper) {
    const ariaLabel = say("remove", { label: labelOf(wrapper) });
    const remover = element("button", {
      type: "button",
      className: "webmcp-fold",
      ariaLabel,
      title: ariaLabel,
    });
    remover.onclick = () => this.#remove(name);
    wrapper.prepend(remover);
    this.#removers.set(name, remover);
    // Safari gives a pressed button no focus.
    for (const type of ["focusin", "pointerdown"]) wrapper.addEventListener(type, () => this.#kept.add(name));
  }

  /** @param {string} name */
  isFolded(name) {
    return !!this.#wrappers.get(name)?.hasAttribute(FOLDED);
  }

  /** @type {(name: string, state: State) => boolean} The author may have fixed a field, or a condition may rule it out. */
  canShow(name, state) {
    return this.#wrappers.has(name) && front(state).conditions?.fields[name]?.applies !== false;
  }

  /** @param {State} state */
  render(state) {
    if (state.remark !== this.#remark && state.remark?.keys.includes("wasReset")) this.#kept.clear();
    this.#remark = state.remark;
    const names = [...this.#wrappers.keys()];
    const fieldsOf = (/** @type {Problem[]} */ problems) =>
      problems.flatMap(({ field }) => rootOf(field, names) ?? []);
    // Kept, or a field that another one makes necessary would come and go with each key.
    for (const name of fieldsOf(answerOf(state)?.problems ?? [])) this.#kept.add(name);
    const shown = new Set([...this.#kept, ...filledIn(state), ...fieldsOf(problemsOf(state))]);
    for (const [name, { parentElement: wrapper }] of this.#removers)
      wrapper?.toggleAttribute(FOLDED, !shown.has(name) && !wrapper.contains(document.activeElement));
  }

  /** @param {string[]} path a field's name, and then the keys of members within it */
  show([name, ...keys]) {
    const { toolForm } = this;
    const wrapper = /** @type {HTMLElement} */ (this.#wrappers.get(name));
    this.#kept.add(name);
    toolForm.takeEdits();
    toolForm.render(toolForm.state);
    // An editor cancels this, once it has opened those members and taken the focus.
    if (wrapper.dispatchEvent(new CustomEvent("webmcp-reveal", { detail: keys, cancelable: true }))) {
      const controls = /** @type {NodeListOf<HTMLElement>} */ (wrapper.querySelectorAll(FOCUSABLE));
      [...controls].find((control) => control.checkVisibility())?.focus({ preventScroll: true });
    }
    const focused = document.activeElement;
    bringIntoView(focused instanceof HTMLElement && wrapper.contains(focused) ? focused : wrapper);
  }

  /** @param {string} name */
  #remove(name) {
    const { toolForm } = this;
    const inSight = [...this.#removers.keys()].filter((one) => !this.isFolded(one));
    const next = this.#removers.get(inSight[inSight.indexOf(name) + 1]);
    this.onRemoved(labelOf(/** @type {HTMLElement} */ (this.#wrappers.get(name))), next);
    toolForm.takeEdits();
    const { state } = toolForm;
    const empty = state.traits.defaults[name];
    if (!same(front(state).values[name], empty)) toolForm.dispatch({ type: "recorded" });
    toolForm.dispatch({ type: "edited", ...toolForm.editOf({ [name]: empty }), unset: [name] });
    this.#kept.delete(name);
    toolForm.render(toolForm.state);
  }
}
