// Draws what surrounds a generated form's values, in ways that leave the tool's schema as it is.

import { byName, fieldControlsOf } from "./controls.js";
import { element, say } from "./page.js";
import { setAttribute } from "./render.js";
import { problemsOf } from "./state/display.js";
import { front, isInReview } from "./state/sides.js";

/** @import {Field, FieldState, Problem, Spec} from "../core/types.js" */
/** @import {Nest} from "./nested/nest.js" */
/** @import {State} from "./state/types.js" */

/** @type {(wrapper: Element, controls: Element[], id: string, message: string) => void} */
function renderProblem(wrapper, controls, id, message) {
  const shown = wrapper.querySelector(":scope > .webmcp-fault");
  if (message === (shown?.textContent ?? "")) return;
  shown?.remove();
  if (message) wrapper.append(element("div", { id, className: "webmcp-fault" }, message));
  for (const control of controls) {
    const hints = control.getAttribute("aria-describedby")?.replace(id, "").trim() ?? "";
    setAttribute(control, "aria-describedby", `${hints} ${message && id}`.trim() || undefined);
    if (!control.matches("button")) control.ariaInvalid = message ? "true" : null;
  }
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
 * @param {{field?: Field, path: string}} place
 * @param {{tool: string, problems: Problem[], states?: Record<string, FieldState>}} view
 */
export function renderField(wrapper, controls, { field, path }, { tool, problems, states }) {
  const messages = problems.filter((problem) => problem.field === path).map(({ message }) => message);
  renderProblem(wrapper, controls, `webmcp-${tool}:${path}`, messages.join(" "));
  const state = states?.[path];
  if (state) renderCondition(wrapper, controls, state);
  if (state && field && !field.of) renderLimits(wrapper, field, controls[0], state);
  // Browsers do not show a slider's value.
  const figure = wrapper.querySelector(":scope > .webmcp-figure");
  if (figure && figure.textContent !== controls[0].value) figure.textContent = controls[0].value;
}

/** @type {(form: HTMLFormElement, spec: Spec, nests: Nest[], state: State) => void} */
export function renderFields(form, spec, nests, state) {
  const { conditions } = front(state);
  const view = {
    tool: `${form.getAttribute("toolname")}`,
    problems: problemsOf(state),
    states: conditions?.fields,
  };
  for (const [name, controls] of byName(fieldControlsOf(form))) {
    const wrapper = controls[0].closest(".webmcp-field:not(.webmcp-nest)");
    const field = spec.fields.find((one) => one.name === name);
    if (wrapper) renderField(wrapper, controls, { field, path: name }, view);
  }
  for (const nest of nests) nest.render(view, conditions?.values);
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
