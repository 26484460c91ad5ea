// `live`: answers while the person types.

import { labelOf } from "./fields.js";
import { say } from "./page.js";
import { show, stateOf } from "./state.js";

const PAUSE = 50;
/** A screen reader hears the status line only once the typing has stopped. */
const QUIET = 1000;

/** @param {import("./session.js").Session} session */
export function answerLive(session) {
  const { form } = session;
  let aborter = new AbortController();
  let timer = 0;

  /** @type {(problems: import("../core/types.js").Problem[]) => string} */
  function obstacles(problems) {
    const missing = [];
    const lines = [];
    for (const { field, message, code = "" } of problems) {
      const label = labelOf(form, field) ?? field;
      if (/required|choose|tick|needed/.test(code)) missing.push(label);
      else lines.push(`${label}: ${message}`);
    }
    if (missing.length) lines.unshift(say("missing", { fields: missing.join(", ") }));
    return lines.join("\n");
  }

  /** @param {boolean} isAnnounced */
  async function preview(isAnnounced) {
    const context = { form, signal: aborter.signal, agentInvoked: false };
    const values = session.values();
    const answer = (await session.objection(values)) ?? (await session.outcome(values, context));
    const { status, problems, summary } = answer;
    if (context.signal.aborted || session.current) return;
    const note = problems ? obstacles(problems) : summary || (status === "ok" ? "" : say("error"));
    session.showProblems([]);
    // A plain message, such as "Copied." or that the agent cancelled, is still true.
    if (stateOf(form)) show(form, null);
    session.draw(answer, note);
    if (isAnnounced) timer = setTimeout(() => session.announce(note || say("updated")), QUIET);
  }

  function stop() {
    clearTimeout(timer);
    aborter.abort();
    aborter = new AbortController();
  }

  // A submission has the last word.
  for (const type of ["submit", "webmcp:activated"]) form.addEventListener(type, stop);
  // Rows and data that are not in the page wait for their first use.
  if (!form.querySelector("[data-webmcp-rows],[data-webmcp-data]") || session.draft.typed.size)
    preview(false);

  function refresh() {
    stop();
    timer = setTimeout(() => session.current || preview(true), PAUSE);
  }

  return { preview, refresh };
}
