// Buttons with `submits`: radios that submit their form when they are pressed.

import { pressBehind } from "../form/presses.js";
import { isBusy } from "../form/render.js";
import { nextTask } from "../page/page.js";
import { counts, isCallOnShow } from "../state/guard.js";

/** @param {import("./generated.js").GeneratedForm} toolForm */
export function listenToSubmits(toolForm) {
  const { form, button } = toolForm;
  /** @type {(target: any) => boolean} */
  const submits = (target) => target.matches(".webmcp-submits input:not([aria-disabled])");
  /** An arrow key clicks the radio that it moves to. */
  let isMoving = false;

  form.addEventListener("keydown", (event) => {
    const { target, key, repeat } = event;
    isMoving = key?.startsWith("Arrow");
    if (!submits(target) || !["Enter", " "].includes(key)) return;
    // By themselves, Enter would not choose this radio, and Space would not click one that is chosen.
    event.preventDefault();
    if (!repeat) /** @type {HTMLElement} */ (target).click();
  });
  for (const type of ["keyup", "pointerdown"])
    form.addEventListener(type, () => {
      isMoving = false;
    });

  form.addEventListener("click", async (event) => {
    // In a review these buttons only change the value. The submit button confirms it.
    if (!submits(event.target) || isMoving || isCallOnShow(toolForm.state)) return;
    const press = pressBehind(event);
    const isEarly = !counts(toolForm.state, press);
    if (isEarly) toolForm.dispatch({ type: "ignored", press });
    // A button that looked chosen would seem to have been sent.
    if (isEarly || event.detail > 1 || isBusy(toolForm.state)) return event.preventDefault();
    // The radio's `input` event comes first.
    await nextTask();
    if (!isCallOnShow(toolForm.state)) button.click();
  });
}
