// A setting that is more than one plain value. One control holds its JSON, so the form's state treats it like any
// other field. The controls that the person sees are drawn from that JSON, and write back to it.

import { isMapping, isTooMuch, pathTo } from "../core/base/nested.js";
import { readUnfinished } from "../core/json-schema/unfinished.js";
import { renderField } from "../fields/render-fields.js";
import { labelOf, setAttribute } from "../form/render.js";
import { formAsOwner } from "../lists/rows.js";
import { fieldControlsOf } from "../page/controls.js";
import { element, nextTask, say } from "../page/page.js";
import { same } from "../state/texts.js";
import { Place } from "./place.js";

/** @import {Field, Problem, Slot, Spec} from "../core/types.js" */
/** @import {GeneratedForm} from "../generated/generated.js" */
/** @import {Fault, Marker} from "./place.js" */
/** @typedef {Omit<import("../lists/part.js").View, "isSettled">} View */
/** @typedef {NonNullable<Spec["settings"]>} Settings */

/** @type {(value: unknown) => boolean} A number such as 1e999 is read as infinite. */
const isReadable = (value) =>
  Array.isArray(value) || isMapping(value)
    ? Object.values(value).every(isReadable)
    : value !== Infinity && value !== -Infinity;

/** @type {(text: string) => {value: unknown} | undefined} Undefined if controls cannot be drawn for it. */
function drawable(text) {
  const read = text.trim() ? readUnfinished(text) : { value: undefined };
  return read && !isTooMuch(read.value) && isReadable(read.value) ? read : undefined;
}

/** @type {(settings: Settings, field: Field) => Slot} */
function slotOf({ root, nodes, isValue }, { name, editor = 0, secret }) {
  const node = nodes[root.node];
  const slot = isValue ? root : node.is === "object" && node.members.find(({ key }) => key === name);
  return { ...slot, node: editor, ...(secret && { secret }) };
}

export class Editor {
  /** @type {Place | undefined} */
  #root;
  /** @type {string | undefined} The holder's text that `#root` stands for. */
  #drawn;
  /** @type {[string]} The holder's text at the last render. */
  #entry = [""];
  /** Whether the person has asked for the JSON, or has typed in it. */
  #wantsJson = false;
  /** @type {View} */
  #view;
  /** @type {Problem[] | undefined} Those that are marked. */
  #problems;
  /** @type {Set<Marker>} */
  #marked = new Set();
  #switch = element("button", { type: "button", className: "webmcp-switch" });

  /**
   * @param {GeneratedForm} toolForm
   * @param {Field} field
   * @param {HTMLTextAreaElement} holder
   */
  constructor(toolForm, field, holder) {
    const settings = /** @type {Settings} */ (toolForm.spec.settings);
    this.#view = { tool: "", spec: toolForm.spec, problems: [] };
    this.field = field;
    this.holder = holder;
    this.wrapper = /** @type {HTMLElement} */ (holder.parentElement);
    this.slot = slotOf(settings, field);
    this.label = labelOf(this.wrapper);
    this.context = {
      nodes: settings.nodes,
      offersNull: settings.format !== "toml",
      ...formAsOwner(toolForm, this.wrapper),
    };
    holder.ariaLabel = this.label;
    holder.addEventListener("input", ({ isTrusted }) => {
      this.#wantsJson ||= isTrusted;
    });
    this.#switch.onclick = () => this.#switchOver();
    // After this event, the browser empties the drawn controls too.
    toolForm.form.addEventListener("reset", async () => {
      await nextTask();
      this.#drawn = undefined;
      this.#redraw();
    });
    this.wrapper.addEventListener("webmcp-reveal", (event) => {
      event.preventDefault();
      this.#reveal(/** @type {CustomEvent} */ (event).detail ?? []);
    });
  }

  /** Takes an edit in the controls. */
  #write() {
    this.holder.value = this.#root?.json ?? "";
    this.#drawn = this.holder.value;
    this.context.commit();
  }

  #switchOver() {
    const { holder } = this;
    const isStuck = !holder.hidden && holder.value !== this.#drawn && !drawable(holder.value);
    if (isStuck) return holder.focus();
    this.#wantsJson = !!holder.hidden;
    this.#redraw();
  }

  /** @param {string[]} keys */
  #reveal(keys) {
    this.#redraw();
    if (this.holder.hidden) this.#root?.reveal(keys);
    else this.holder.focus();
  }

  #redraw() {
    this.#problems = undefined;
    this.render(this.#view);
  }

  /** @param {unknown} value */
  #draw(value) {
    const { context, field, holder } = this;
    this.#root?.wrapper.remove();
    const parent = { context, edited: () => this.#write() };
    this.#root = new Place(parent, this.slot, value, { keepsEmpty: field.required, isRest: field.rest });
    this.#root.setLabel(this.label);
    holder.after(this.#root.wrapper);
    this.#drawn = holder.value;
    this.#problems = undefined;
  }

  /** @param {boolean} isJson */
  #show(isJson) {
    const action = say(isJson ? "asFields" : "asJson");
    const isOneValue = /single|choice/.test(this.context.nodes[this.slot.node].is);
    if (this.#switch.textContent !== action) this.#switch.textContent = action;
    setAttribute(this.#switch, "aria-label", say("actionOn", { action, label: this.label }));
    this.#switch.toggleAttribute(
      "hidden",
      !isJson && (isOneValue || (!!this.field.rest && !this.holder.value)),
    );
    if (!this.#switch.parentNode) this.wrapper.append(this.#switch);
    this.holder.toggleAttribute("hidden", !isJson);
    this.#root?.wrapper.toggleAttribute("hidden", isJson);
  }

  /** @type {(root: Place, problems: Problem[], isNew: boolean) => void} Only new problems draw a missing member: old ones may be about one that was just removed. */
  #mark(root, problems, isNew) {
    /** @type {Fault[]} What cannot be read makes the whole no JSON, and the core could say only that. */
    const faults = root.faults();
    for (const { steps = [], message } of faults.length ? [] : problems) {
      const [at, left] = root.follow(steps, isNew);
      faults.push({ at, message, within: `${left.reduce(pathTo, "")}` });
    }
    const marked = new Set(faults.map(({ at }) => at));
    for (const one of new Set([...this.#marked, ...marked])) one.mark(faults.filter(({ at }) => at === one));
    this.#marked = marked;
  }

  /** @param {View} view */
  render(view) {
    const { field, holder, wrapper } = this;
    this.#view = view;
    if (wrapper.hasAttribute("data-webmcp-folded")) {
      // It starts afresh when it is added again.
      this.#drawn = undefined;
      this.#wantsJson = false;
      return;
    }
    const text = holder.value;
    const given = !this.#wantsJson && text !== this.#drawn && drawable(text);
    if (given) this.#draw(given.value);
    const isJson = this.#wantsJson || text !== this.#drawn;
    this.#show(isJson);

    const problems = view.problems.filter((problem) => problem.field === field.name);
    const isNew = !same(problems, this.#problems);
    const isEdited = text !== this.#entry[0];
    if (isEdited) this.#entry = [text];
    this.#problems = problems;
    if (this.#root && !isJson && (isNew || isEdited)) this.#mark(this.#root, problems, isNew);
    if (isJson) for (const one of this.#marked) one.mark([]);
    const place = { field, path: field.name, entry: this.#entry, enter() {} };
    renderField(wrapper, [holder], place, { ...view, problems: isJson ? problems : [] });
  }
}

/** @type {(toolForm: GeneratedForm) => Editor[]} */
export function editorsOf(toolForm) {
  const edited = new Map(toolForm.spec.fields.filter((one) => one.editor).map((one) => [one.name, one]));
  return fieldControlsOf(toolForm.form).flatMap((control) => {
    const field = edited.get(control.name);
    return field ? new Editor(toolForm, field, /** @type {HTMLTextAreaElement} */ (control)) : [];
  });
}
