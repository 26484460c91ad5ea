// `live`: answers while the person types.

import { element, Invalid, labelOf, markFaults, say, show } from "./runtime.js";

const PAUSE = 50;
/** A screen reader hears the status line only once the typing has stopped. */
const QUIET = 1000;

/** @param {import("./session.js").Session} session */
export default function answerLive(session) {
  const { form, result } = session;
  let aborter = new AbortController();
  let timer = 0;

  /** @type {(error: any) => string} What to say in place of an answer that would be wrong. */
  function obstacle(error) {
    if (!(error instanceof Invalid)) return error?.message ?? String(error);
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
        (await session.behavior).answer?.(values, { form, signal, agentInvoked: false }),
      )
      .then(
        (answer) => ({ note: answer?.summary, view: answer?.view }),
        (error) => ({ note: obstacle(error), view: undefined }),
      );
    if (signal.aborted || session.call) return;
    const note = answer.note ? element("div", { className: "webmcp-note" }, answer.note) : "";
    markFaults(form, []);
    show(form, null);
    result.replaceChildren(note, answer.view ?? "");
    // The note is already in sight, so the status line repeats it for screen readers alone.
    const spoken = element("span", { className: "webmcp-unseen" }, answer.note ?? say("updated"));
    if (announce) timer = setTimeout(() => form.querySelector(".webmcp-status")?.append(spoken), QUIET);
  }

  function stop() {
    clearTimeout(timer);
    aborter.abort();
    aborter = new AbortController();
  }

  for (const type of ["input", "reset"]) {
    form.addEventListener(type, () => {
      stop();
      timer = setTimeout(() => session.call || preview(true), PAUSE);
    });
  }
  // An agent's filling fires `input` too, and its call has the last word.
  for (const type of ["submit", "webmcp:activated"]) form.addEventListener(type, stop);
  // Rows that are not in the page wait for their first use.
  const isDue = !form.querySelector("[data-webmcp-rows]") || form.querySelector(":focus");
  if (isDue && !form.hasAttribute("data-webmcp-state")) preview(false);
}
