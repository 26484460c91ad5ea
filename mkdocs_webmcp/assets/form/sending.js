// For a form whose submission has an effect: asks before sending it twice, and always reports the outcome.

import { entriesIn, same } from "./controls.js";

/** In milliseconds. The second press of a double press must not confirm "send it again?". */
const SECOND_THOUGHT = 600;

/**
 * @param {import("./session.js").Session} session
 * @param {import("./session.js").Loaders} loaders
 * @returns {() => void} to call just before sending
 */
export function sendWithCare(session, { load }) {
  const { form, draft, parts } = session;
  const { href } = location;
  const status = /** @type {Element} */ (form.querySelector(".webmcp-status"));
  const effect = form.getAttribute("data-webmcp-effect") ?? session.spec.fetch?.method;
  /** @type {[string, string[]][] | undefined} The values that are being sent. */
  let sending;
  /** @type {typeof sending} What was last sent with success. */
  let sent;
  let byAgent = false;
  let askedAt = -Infinity;

  session.vetoes = ({ timeStamp }) => {
    if (!same(sent, [...entriesIn(form)])) return false;
    if (askedAt < 0) {
      askedAt = timeStamp;
      session.tell("alreadySent");
      session.button.ariaDisabled = "true";
      setTimeout(() => session.current || session.button.removeAttribute("aria-disabled"), SECOND_THOUGHT);
    }
    return timeStamp < askedAt + SECOND_THOUGHT;
  };

  /** @param {NonNullable<typeof sending>} entries */
  function succeeded(entries) {
    const isSent = (/** @type {unknown} */ entry) => entries.some((one) => same(one, entry));
    draft.typed = new Map([...draft.typed].filter((entry) => !isSent(entry)));
    // The page may have been opened anew meanwhile, with a draft of its own.
    draft.store({ typed: draft.store({}).typed.filter((entry) => !isSent(entry)), note: "" });
    if (!same(entries, [...entriesIn(form)])) status.append(` ${parts.say("changedSince")}`);
    // Doing again what can be undone is harmless, and so is a plain GET.
    if (effect !== "reversible" && effect !== "get") sent = entries;
    askedAt = -Infinity;
  }

  for (const type of ["webmcp:result", "webmcp:error"]) {
    form.addEventListener(type, async () => {
      if (!sending) return;
      const failed = type === "webmcp:error";
      if (failed) draft.store({ note: `${status.textContent}` });
      else succeeded(sending);
      sending = undefined;
      if (form.isConnected && (byAgent || !failed)) return;
      // If this does not load either, the note waits for the person's return.
      (await load("notices").catch(() => {}))?.(form, href);
    });
  }
  // A private control belongs to no form, so `sent` lacks its value. With another token, it is another request.
  form.addEventListener("input", ({ target }) => {
    if (!(/** @type {HTMLInputElement} */ (target).form)) sent = undefined;
  });
  for (const type of ["webmcp:activated", "webmcp:cancel", "reset"]) {
    form.addEventListener(type, () => {
      sending = undefined;
    });
  }

  return () => {
    const { current } = session;
    if (!current?.confirmed || !session.hasEffect) return;
    current.isSending = true;
    byAgent = current.agentInvoked;
    sending = [...entriesIn(form)];
    draft.store({ note: `${parts.say("left")} ${parts.say("unknown")}` });
  };
}
