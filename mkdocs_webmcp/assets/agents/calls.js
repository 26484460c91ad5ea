// What follows once a call has arrived, whichever way it came and whoever wrote the form.

import { say } from "../form/page.js";
import { conclude, emit, show } from "../form/state.js";
import { pointToAnswer } from "../views/notice.js";
import { withdrawReview } from "./review.js";

/**
 * @typedef {object} Attendant takes the calls of one form
 * @property {HTMLFormElement} form
 * @property {import("../form/watch.js").Keeper} keeper
 * @property {() => void} review a call has been filled in, and waits for the person
 * @property {(text?: string) => void} refused a call was no good, and never reached the form's own code
 * @property {() => void} cancelled
 */

/** @param {HTMLFormElement} form */
export function activate(form) {
  show(form, "active");
  emit(form, "activated");
}

/** @type {(form: HTMLFormElement, keeper: Attendant["keeper"], cover: import("./cover.js").Cover, review: () => void) => Attendant} */
export const attend = (form, keeper, cover, review) => ({
  form,
  keeper,
  review,
  refused(text = "Error: the browser refused the call") {
    cover.refused();
    activate(form);
    conclude(form, true, text);
    pointToAnswer(form);
  },
  cancelled() {
    const isInDoubt = keeper.cancelled();
    withdrawReview(form);
    cover.putBack(true);
    show(form, isInDoubt ? "error" : null, say("cancel") + (isInDoubt ? ` ${say("unknown")}` : ""));
    emit(form, "cancel");
    if (isInDoubt) pointToAnswer(form);
  },
});
