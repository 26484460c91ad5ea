// Follows a call's submission that the browser or the site's own script answers, without taking it over.

import { pointToStatus } from "../form/telling.js";
import { is } from "../page/controls.js";
import { sideOf } from "../state/sides.js";

/**
 * @param {import("../form/tool-form.js").ToolForm} toolForm
 * @param {SubmitEvent} event
 * @param {string} id the submission's
 * @param {(answer: unknown) => unknown} [amend] changes the answer on its way to the agent
 */
export function observe(toolForm, event, id, amend = (answer) => answer) {
  const { form } = toolForm;
  let isAnswered = false;
  /** @type {(failed: boolean, text: any) => void} */
  function settled(failed, text) {
    if (!sideOf(toolForm.state, id)) return;
    /** @type {import("../core/types.js").Answer} */
    const answer = { status: failed ? "error" : "ok", text };
    toolForm.dispatch({ type: "answered", id, answer });
    toolForm.emitAnswer(answer);
    pointToStatus(form);
  }
  toolForm.caller?.claim(event);
  const respond = event.respondWith.bind(event);
  event.respondWith = (answer) => {
    respond(Promise.resolve(answer).then(amend));
    isAnswered = true;
    toolForm.dispatch({ type: "accepted", id });
    Promise.resolve(answer).then(
      (result) => settled(typeof result === "string" && /^(Error|Validation failed):/.test(result), result),
      (error) => settled(true, String(error)),
    );
  };
  // Nothing fires when a call ends unanswered, or without leaving the page.
  const stays = is(form, "[method=dialog i],[target=_blank i]");
  setTimeout(() => {
    if (!isAnswered && (stays || event.defaultPrevented))
      settled(event.defaultPrevented && !("isAnswered" in event), null);
  });
}
