// `live`: answers while the person types.

import { element, Invalid, labelOf, plainly, say, show, stateOf } from "./runtime.js";

const PAUSE = 50;
/** A screen reader hears the status line only once the typing has stopped. */
const QUIET = 1000;

/**
 * @param {import("./session.js").Session} session
 * @returns {() => void} to call when a value has changed
 */
export default function answerLive(session) {
  const { form, result } = session;
  let aborter = new AbortController();
  let timer = 0;

  /** @type {(error: any) => string} What to say in place of an answer that would be wrong. */
  function obstacle(error) {
    if (!(error instanceof Invalid)) return plainly(error) || say("error");
    const label = (/** @type {string} */ field) => labelOf(form, field) ?? field;
    const missing = error.faults.filter((fault) => fault.missing).map(({ field }) => label(field));
    const lines = error.faults
      .filter((fault) => !fault.missing)
      .map(({ field, message }) => `${label(field)}: ${message}`);
    if (missing.length) lines.unshift(say("missing", { fields: missing.join(", ") }));
    return lines.join("\n");
  }

  /** @param {boolean} announce */
  async function preview(announce) {
    const { signal } = aborter;
    const answer = await session
      .validValues()
      .then(async (values) =>
        (await session.behavior()).answer?.(values, { form, signal, agentInvoked: false }),
      )
      .then(
        (answer) => ({ note: answer?.summary, view: answer?.view }),
        (error) => ({ note: obstacle(error), view: undefined }),
      );
    if (signal.aborted || session.call) return;
    const note = answer.note ? element("div", { className: "webmcp-note" }, answer.note) : "";
    session.showFaults([]);
    // A plain message, such as "Copied." or that the agent cancelled, is still true.
    if (stateOf(form)) show(form, null);
    result.replaceChildren(note, answer.view ?? "");
    // The note is already in sight, so the status line repeats it for screen readers alone.
    const spoken = element("span", { className: "webmcp-unseen" }, answer.note ?? say("updated"));
    if (announce) timer = setTimeout(() => form.querySelector(".webmcp-status:empty")?.append(spoken), QUIET);
  }

  function stop() {
    clearTimeout(timer);
    aborter.abort();
    aborter = new AbortController();
  }

  // A submission has the last word.
  for (const type of ["submit", "webmcp:activated"]) form.addEventListener(type, stop);
  // Rows that are not in the page wait for their first use.
  const isDue = !form.querySelector("[data-webmcp-rows]") || session.draft.isBegun;
  if (isDue && !session.call && stateOf(form) !== "done") preview(false);

  return () => {
    stop();
    timer = setTimeout(() => session.call || preview(true), PAUSE);
  };
}
