// Copies and follows the links that fill in a form.

import { LINK_KEY } from "../core/fields/spec.js";
import { keysOf, sortOf } from "../core/lookups/sort-keys.js";
import { linkedFields, MAX_LINK, pairsForLink, shareFragment, textsFromLink } from "../core/sharing.js";
import { bringIntoView } from "../form/reveal.js";
import { nameOf } from "../page/agent.js";
import { asHeld, fieldControlsOf } from "../page/controls.js";
import { front, isInReview, isOpen, setOn } from "../state/sides.js";
import { pick, without } from "../state/texts.js";

/** @import {Sort, Texts} from "../state/types.js" */
/** @import {GeneratedForm} from "./generated.js" */

/** Columns between commas, each counted from 1, with a minus if it descends. */
const SORT = `${LINK_KEY}sort`;

/** @type {(sort: Sort) => string} */
const sortAsText = (sort) =>
  keysOf(sort)
    .map(({ column, isDescending }) => (column + 1) * (isDescending ? -1 : 1))
    .join();

/** @type {(text: string) => Sort | null} */
function sortIn(text) {
  const numbers = /^-?[1-9]\d?(,-?[1-9]\d?){0,99}$/.test(text) ? text.split(",").map(Number) : [];
  return sortOf(numbers.map((number) => ({ column: Math.abs(number) - 1, isDescending: number < 0 })));
}

/** @type {(form: HTMLFormElement) => string} */
const startOf = (form) => shareFragment(nameOf(form), []);

/**
 * What the form would hold for the values of a link or a preset, without those that no longer fit their fields.
 * @type {(toolForm: GeneratedForm, given: Record<string, string[]>) => Texts}
 */
export function textsOfLink({ form, spec }, given) {
  const entries = spec.fields.flatMap((field) => {
    const texts = Object.hasOwn(given, field.name) && textsFromLink(field, given[field.name]);
    return texts ? [/** @type {const} */ ([field, texts])] : [];
  });
  const held = asHeld(form, Object.fromEntries(entries.map(([{ name }, texts]) => [name, texts])));
  const fitting = entries.filter(([{ name }, texts]) =>
    texts.every((text) => !text || held[name]?.includes(text)),
  );
  return pick(
    held,
    fitting.map(([{ name }]) => name),
  );
}

/** @param {GeneratedForm} toolForm */
export async function copyLink(toolForm) {
  const { form, spec, state, surroundings } = toolForm;
  const tell = (/** @type {string} */ key) =>
    toolForm.dispatch({ type: "remarked", remark: { keys: [key] } });
  // A link would carry a proposal past its review.
  if (isInReview(state)) return tell("reviewFirst");
  const applying = fieldControlsOf(form).filter((control) => !control.closest(".webmcp-field[hidden]"));
  const unset = without(state.traits.optional, setOn(state, front(state)));
  const fields = pairsForLink(
    spec,
    linkedFields(spec)
      .filter(({ name }) => applying.some((control) => control.name === name))
      .map((field) => [field, unset.includes(field.name) ? null : front(state).values[field.name]]),
  );
  const sort = state.sort ? `&${SORT}=${sortAsText(state.sort)}` : "";
  const href = surroundings.address().split("#")[0] + shareFragment(nameOf(form), fields) + sort;
  if (href.length > MAX_LINK) return tell("linkTooLarge");
  try {
    await surroundings.copy(href);
    tell("linkCopied");
  } catch {
    const remark = surroundings.offerLink(href);
    if (remark) tell(remark);
  }
}

/** @param {GeneratedForm} toolForm */
export function followLink(toolForm) {
  const { form, spec, state } = toolForm;
  const { hash } = location;
  if (!hash.startsWith(startOf(form))) return;
  if (isOpen(state.call)) return toolForm.dispatch({ type: "remarked", remark: { keys: ["linkWaits"] } });
  const given = new URLSearchParams(hash.length > MAX_LINK ? "" : hash.slice(startOf(form).length));
  const sort = spec.lookup ? sortIn(given.get(SORT) ?? "") : null;
  if (sort) given.delete(SORT);
  const names = linkedFields(spec).map(({ name }) => name);
  const asked = names.filter((name) => given.has(name));
  const held = textsOfLink(toolForm, Object.fromEntries(asked.map((name) => [name, given.getAll(name)])));
  const fitting = Object.keys(held);
  const isWhole = (fitting.length > 0 || !!sort) && fitting.length === new Set(given.keys()).size;
  const changes = { ...pick(state.traits.defaults, names), ...held };
  const unset = state.traits.optional.filter((name) => !fitting.includes(name) || !given.get(name));
  toolForm.dispatch({ type: "linked", changes, unset, sort, isWhole });
  bringIntoView(form);
}

/**
 * Once the form differs from the link, a reload must not bring the link's values back.
 * @param {HTMLFormElement} form
 */
export function forgetLink(form) {
  if (form.isConnected && location.hash.startsWith(startOf(form)))
    history.replaceState(history.state, "", location.pathname + location.search);
}
