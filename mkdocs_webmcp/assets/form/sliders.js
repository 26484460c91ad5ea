// Shows each slider's value beside it, which browsers do not.

import { element } from "./page.js";

export function showSliderValues() {
  const sliders = document.querySelectorAll("[data-webmcp-behavior] [type=range]");
  for (const slider of /** @type {NodeListOf<HTMLInputElement>} */ (sliders)) {
    // Hidden from screen readers, which get the value from the slider.
    if (!slider.nextElementSibling?.matches(".webmcp-figure")) {
      slider.after(element("span", { className: "webmcp-figure", ariaHidden: "true" }));
    }
    slider.nextElementSibling?.replaceChildren(slider.value);
  }
}

for (const type of ["input", "webmcp:activated"]) addEventListener(type, showSliderValues, true);
// Both change values without an event: a reset afterwards, and Back as the page shows.
for (const type of ["reset", "pageshow"]) addEventListener(type, () => setTimeout(showSliderValues), true);
