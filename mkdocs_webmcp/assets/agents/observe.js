// Follows a submission that the browser or the site's own script answers, without taking it over.

import { conclude, is, show } from "../form/state.js";
import { pointToAnswer } from "../views/notice.js";

/**
 * @param {SubmitEvent} event
 * @param {HTMLFormElement} form
 * @param {AbortSignal} signal aborts when the call is cancelled or replaced
 * @param {(answer: unknown) => unknown} [amend] changes the answer on its way to the agent
 */
export function observe(event, form, signal, amend = (answer) => answer) {
  const respond = event.respondWith.bind(event);
  let answered = false;
  /** @type {(failed: boolean, answer: unknown) => void} */
  function settled(failed, answer) {
    if (signal.aborted) return;
    conclude(form, failed, answer);
    pointToAnswer(form);
  }
  show(form, "active");
  event.respondWith = (answer) => {
    respond(Promise.resolve(answer).then(amend));
    answered = true;
    show(form, "busy");
    Promise.resolve(answer).then(
      (result) => settled(typeof result === "string" && /^(Error|Validation failed):/.test(result), result),
      (error) => settled(true, String(error)),
    );
  };
  // Nothing fires when a call ends unanswered, or without leaving the page.
  const stays = is(form, "[method=dialog i],[target=_blank i]");
  setTimeout(
    () =>
      !answered &&
      (stays || event.defaultPrevented) &&
      settled(event.defaultPrevented && !("isAnswered" in event), null),
  );
}
