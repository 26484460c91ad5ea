// Radios of one name that belong to no form are one group in the whole page. A private choice must be its form's own.

import { element } from "../page.js";
import { newId } from "../tool-form.js";

/** @param {HTMLFormElement} form */
export function separateRadios(form) {
  const radios = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[type=radio][form]"));
  if (!radios.length) return;
  const owner = form.appendChild(element("form", { id: `webmcp-${newId()}`, hidden: true }));
  for (const radio of radios) radio.setAttribute("form", owner.id);
  // While the page was parsed, a later form's default took the tick away.
  const ticked = [...radios].filter(({ checked }) => checked).map(({ name }) => name);
  for (const radio of radios) if (!ticked.includes(radio.name)) radio.checked = radio.defaultChecked;
}
