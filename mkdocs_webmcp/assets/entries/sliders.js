// Shows each slider's value beside it, which browsers do not.

/** @type {import("../form/session.js").Script} */
export default {
  connect({ form }) {
    for (const slider of /** @type {NodeListOf<HTMLInputElement>} */ (
      form.querySelectorAll("[type=range]")
    )) {
      const update = () => slider.nextElementSibling?.replaceChildren(slider.value);
      for (const type of ["input", "webmcp:activated"]) form.addEventListener(type, update);
      form.addEventListener("reset", () => setTimeout(update));
      // Back changes values without an event.
      addEventListener("pageshow", () => setTimeout(update), { once: true });
      update();
    }
  },
};
