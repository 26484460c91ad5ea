// Follows a submission that the browser or the site's own script answers, without taking it over.

import { conclude, isCalled, show } from "./page.js";
import { pointToAnswer } from "./reveal.js";

/**
 * @param {SubmitEvent} event
 * @param {HTMLFormElement} form
 * @param {AbortSignal} signal aborts when the call is cancelled or replaced
 * @param {(answer: unknown) => unknown} [amend] changes the answer on its way to the agent
 */
export function observe(event, form, signal, amend = (answer) => answer) {
  if (!event.agentInvoked) return show(form, null);
  let answered = false;
  /** @type {(failed: boolean, answer: unknown) => void} */
  function settled(failed, answer) {
    if (signal.aborted) return;
    conclude(form, failed, answer);
    pointToAnswer(form);
  }
  show(form, "active");
  event.respondWith = (answer) => {
    SubmitEvent.prototype.respondWith.call(event, Promise.resolve(answer).then(amend));
    answered = true;
    show(form, "busy");
    Promise.resolve(answer).then(
      (result) => settled(typeof result === "string" && /^(Error|Validation failed):/.test(result), result),
      (error) => settled(true, String(error)),
    );
  };
  // Nothing fires when a call ends unanswered, or by opening another tab.
  setTimeout(() => answered || isCalled(form) || settled(event.defaultPrevented, null));
}
