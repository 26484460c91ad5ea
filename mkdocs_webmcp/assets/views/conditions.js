// Shows which fields apply and which options are available, in ways that leave the tool's schema as it is.

import { settle } from "../core/conditions.js";
import { same } from "../form/controls.js";

/** @import {FieldState} from "../core/conditions.js" */
/** @import {Needs, Turn, Value} from "../core/types.js" */

/** @type {() => [string, RegExp][]} An iPad calls itself a Mac, and Android has Linux in its name. */
const systems = () => [
  ["android", /Android/],
  ["ios", navigator.maxTouchPoints > 1 ? /iP|Mac/ : /iP/],
  ["macos", /Mac/],
  ["windows", /Windows/],
  ["linux", /Linux|X11/],
];

/** @type {(controls: any[], state: FieldState, value: Value) => void} */
function showField(controls, { applies, offered, available }, value) {
  const [first] = controls;
  const chosen = [value ?? ""].flat().map(String);
  const wrapper = first.closest(".webmcp-field");
  if (wrapper) wrapper.hidden = !applies;
  if (!applies) return;
  if (!available) {
    if (first.type === "checkbox") first.checked = value;
    // What the person is typing, such as "1.", is not written back to them.
    else if (
      first.value !== chosen[0] &&
      !Number.isNaN(value) &&
      !(typeof value === "number" && first.valueAsNumber === value)
    )
      first.value = chosen[0];
    return;
  }
  for (const part of first.options ?? controls) {
    const isBarred = part.value !== "" && !available.includes(part.value);
    (first.options ? part : part.parentElement).hidden = isBarred && !!offered;
    if (first.options) Object.assign(part, { disabled: isBarred, selected: chosen.includes(part.value) });
    else
      Object.assign(part, { ariaDisabled: isBarred ? "true" : null, checked: chosen.includes(part.value) });
  }
}

/** @type {import("../form/session.js").Connect} */
export function followConditions(session, { nextTask }) {
  const { form, draft, spec, parts } = session;
  const os = systems().find(([, sign]) => sign.test(navigator.userAgent))?.[0];
  /** @type {Record<string, FieldState>} */
  let shown = {};
  /** After a call, every value on show is the call's and stays. */
  let isPinned = false;

  /** @type {(name: string) => any[]} */
  const controlsNamed = (name) => [...form.querySelectorAll(`[name="${CSS.escape(name)}"]`)];

  /** @type {Needs["clean"]} */
  const clean = ({ name, options }, value) =>
    options ? value : Object.assign(controlsNamed(name)[0].cloneNode(), { value }).value;

  /** @type {NonNullable<Needs["settle"]>} */
  function settleAndShow(_, values, needs, judge) {
    const names = spec.fields.map(({ name }) => name);
    const isStale = !same(values, session.values());
    /** @type {Turn & {states: typeof shown}} */
    const turn = { os, kept: isPinned ? names : [...draft.typed.keys()], ...needs.turn, states: {} };
    if (turn.passed) turn.os = undefined;
    const problems = settle(spec, values, { ...needs, turn }, judge);
    // The person has typed on while the data loaded, and their edit will be here next.
    if (isStale && !turn.passed) return problems;
    isPinned ||= !!turn.passed;
    shown = turn.states;
    const moves = [];
    for (const name of names) {
      const controls = controlsNamed(name);
      showField(controls, shown[name], values[name]);
      if (!shown[name].moved) continue;
      const texts = [values[name] ?? []].flat().map(String);
      for (const entries of [draft.typed, draft.fresh]) if (entries.has(name)) entries.set(name, texts);
      const wrapper = controls[0].closest(".webmcp-field");
      const label = wrapper?.querySelector("label,legend")?.textContent;
      const labels = [...(wrapper?.querySelectorAll(":checked") ?? [])].map(
        (part) => (part.closest("label") ?? part).textContent,
      );
      moves.push(parts.say("moved", { field: label, value: labels.join(", ") || "—" }));
    }
    for (const group of form.querySelectorAll(".webmcp-group")) {
      group.toggleAttribute("hidden", !group.querySelector(".webmcp-field:not([hidden])"));
    }
    if (moves.length && !turn.passed && draft.typed.size)
      form.querySelector(".webmcp-status")?.append(` ${moves.join(" ")}`);
    return problems;
  }

  async function update() {
    await nextTask(); // An agent's values arrive one by one, and no choice may move until all are in.
    await session.load();
    if (session.current && form.getAttribute("data-webmcp-state") !== "review") return;
    await parts.prepare?.(spec, parts);
    settleAndShow(spec, session.values(), parts, session.judge);
  }
  // Whatever asks for an answer reports a failure.
  const refresh = () => update().catch(() => {});

  form.addEventListener("input", refresh);
  form.addEventListener("reset", () => {
    isPinned = false;
    setTimeout(refresh);
  });
  form.addEventListener("click", (event) => {
    if (/** @type {Element} */ (event.target).matches("input[aria-disabled]")) event.preventDefault();
  });
  form.addEventListener("formdata", ({ formData }) => {
    for (const [name, { applies }] of Object.entries(shown)) if (!applies) formData.delete(name);
  });
  // The build has drawn the first state, so large data can wait unless something differs from it.
  if (draft.typed.size || spec.fields.some((field) => field.defaultFrom)) refresh();
  return { clean, settle: settleAndShow };
}
