// Shows each slider's value beside it, which browsers do not.

import { element } from "./page.js";

/** @param {HTMLFormElement} form */
export function showSliderValues(form) {
  for (const slider of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[type=range]"))) {
    // Hidden from screen readers, which get the value from the slider.
    const figure = element("span", { className: "webmcp-figure", ariaHidden: "true" }, slider.value);
    const update = () => figure.replaceChildren(slider.value);
    slider.after(figure);
    for (const type of ["input", "webmcp:activated"]) form.addEventListener(type, update);
    form.addEventListener("reset", () => setTimeout(update));
  }
}
