// Draws what surrounds a generated form's values, in ways that leave the tool's schema as it is.

import { features } from "../core/features.js";
import { setAttribute } from "../form/render.js";
import { nameOf } from "../page/agent.js";
import { byName, fieldControlsOf, write } from "../page/controls.js";
import { element, say } from "../page/page.js";
import { problemsOf } from "../state/display.js";
import { front, isInReview } from "../state/sides.js";

/** @import {Entry, Field, FieldState, Problem, Spec} from "../core/types.js" */
/** @import {Event, State} from "../state/types.js" */

/** @type {(wrapper: Element, controls: Element[], className: string, id: string, text: string) => void} A line that describes the controls. */
export function renderLine(wrapper, controls, className, id, text) {
  const shown = wrapper.querySelector(`:scope > .${className}`);
  if (text === (shown?.textContent ?? "")) return;
  const earlier = shown?.id;
  shown?.remove();
  if (text) wrapper.append(element("div", { id, className }, text));
  for (const control of controls) {
    const others =
      control
        .getAttribute("aria-describedby")
        ?.split(" ")
        .filter((one) => one !== earlier) ?? [];
    setAttribute(control, "aria-describedby", [...others, text && id].join(" ").trim() || undefined);
  }
}

/** @type {(wrapper: Element, controls: any[], id: string, problems: Pick<Problem, "within" | "message">[]) => void} */
export function renderProblems(wrapper, controls, id, problems) {
  const text = problems.map(({ within, message }) => (within ? `${within}: ${message}` : message)).join(" ");
  if (text === (wrapper.querySelector(":scope > .webmcp-fault")?.textContent ?? "")) return;
  renderLine(wrapper, controls, "webmcp-fault", id, text);
  for (const control of controls) if (!control.matches("button")) control.ariaInvalid = text ? "true" : null;
}

/** @type {(wrapper: Element, controls: any[], state: FieldState) => void} */
function renderCondition(wrapper, controls, { applies, offered, available, reachable = [] }) {
  wrapper.toggleAttribute("hidden", !applies);
  if (!available) return;
  const { options } = controls[0];
  for (const part of options ?? controls) {
    const isBarred = part.value !== "" && !available.includes(part.value) && !reachable.includes(part.value);
    (options ? part : part.parentElement).hidden = isBarred && !!offered;
    if (options) part.disabled = isBarred;
    else part.ariaDisabled = isBarred ? "true" : null;
  }
}

/** @type {(wrapper: Element, field: Field, control: Element, state: FieldState) => void} */
function renderLimits(wrapper, field, control, state) {
  for (const key of /** @type {const} */ (["min", "max"])) {
    if (!field[`${key}From`]) continue;
    const limit = state[key] ?? field[key];
    // A slider would change its value to fit them.
    if (field.type !== "range") setAttribute(control, key, limit);
    const figure = wrapper.querySelector(`.webmcp-${key} > bdi`);
    if (figure && figure.textContent !== (limit ?? "")) figure.textContent = limit ?? "";
    figure?.parentElement?.toggleAttribute("hidden", !limit);
  }
}

/**
 * @param {Element} wrapper
 * @param {any[]} controls of a list, its button
 * @param {{field?: Field, path: string, entry: Entry, enter: (entry: Entry) => void}} place `enter` makes an edit for the person
 * @param {{tool: string, problems: Problem[], states?: Record<string, FieldState>, spec: Spec}} view
 */
export function renderField(wrapper, controls, { field, path, entry, enter }, view) {
  const { tool, problems, states, spec } = view;
  const id = `webmcp-${tool}:${path}`;
  const own = problems.filter((problem) => problem.field === path);
  if (field?.judged || field?.rest)
    renderLine(
      wrapper,
      controls,
      "webmcp-holds",
      `${id}:holds`,
      features.schemas.renderBlanks(wrapper, field, entry, controls[0], enter, spec),
    );
  renderProblems(wrapper, controls, id, own);
  if (field?.rest && (own.length || controls[0].value))
    wrapper.querySelector("details")?.toggleAttribute("open", true);
  const state = states?.[path];
  if (state) renderCondition(wrapper, controls, state);
  if (state && field && !field.of) renderLimits(wrapper, field, controls[0], state);
  // Browsers do not show a slider's value.
  const figure = wrapper.querySelector(":scope > .webmcp-figure");
  if (figure && figure.textContent !== controls[0].value) figure.textContent = controls[0].value;
}

/**
 * @param {import("../generated/generated.js").GeneratedForm} toolForm
 * @param {Event} [event] what has led to the state
 */
export function renderFields(toolForm, event) {
  const { form, spec, nests, state } = toolForm;
  const { conditions, values } = front(state);
  const view = {
    tool: nameOf(form),
    problems: problemsOf(state),
    states: conditions?.fields,
    spec,
  };
  const fields = new Map(spec.fields.map((field) => [field.name, field]));
  for (const [name, controls] of byName(fieldControlsOf(form))) {
    const wrapper = controls[0].closest(".webmcp-field:not(.webmcp-nest,[data-webmcp-folded])");
    const field = fields.get(name);
    /** @param {Entry} entry */
    function enter(entry) {
      toolForm.dispatch({ type: "recorded" });
      write(controls, { [name]: entry });
      controls[0].dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (wrapper) renderField(wrapper, controls, { field, path: name, entry: values[name], enter }, view);
  }
  // After a reset, or on coming back to the page, the browser may have changed any control.
  const isOnlyChanges = !!event && event.type !== "returned";
  for (const nest of nests) nest.render(view, conditions?.values, isOnlyChanges);
  for (const group of conditions ? form.querySelectorAll(".webmcp-group") : []) {
    group.toggleAttribute("hidden", !group.querySelector(".webmcp-field:not([hidden],.webmcp-nest *)"));
  }
}

/** @type {(button: HTMLElement, state: State) => void} `button` is the form's submit button. */
export function renderDecline(button, state) {
  const decline = button.parentElement?.querySelector(".webmcp-decline");
  if (!isInReview(state)) decline?.remove();
  else if (!decline)
    button.after(element("button", { type: "button", className: "webmcp-decline" }, say("decline")));
}
