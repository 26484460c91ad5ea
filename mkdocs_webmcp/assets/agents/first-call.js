// Most readers never use an agent, so its script loads with the first call. This holds calls until then.

import { answerFor } from "../core/answer.js";
import { editableIn, entriesIn, setEntries } from "../form/controls.js";
import { load } from "../form/loading.js";
import { autosubmits, conclude } from "../form/state.js";
import { returnFocus } from "./focus.js";
import { isCalled, onAgent } from "./signals.js";

/** @import {Session} from "../form/session.js" */
/** @import {Attendant} from "./generated.js" */

const never = new Promise(() => {});
const holding = new AbortController();
/** @type {WeakMap<Session, () => void>} For each form's latest call, the function that puts its values back. */
const held = new WeakMap();
/** @type {WeakMap<Session, string>} */
const failures = new WeakMap();

/** @type {((session: Session) => Attendant) | undefined} */
let loaded;

/** @type {(session: Session) => Promise<Attendant>} */
export async function attendantOf(session) {
  const attend = await load("agent");
  loaded = attend;
  holding.abort();
  return attend(session);
}

/**
 * Takes the values that an agent has just filled in out of the form, and returns what puts them back.
 * @param {import("../form/draft.js").Draft} draft
 */
function setAside({ form, pending, defaults, typed }) {
  const passed = new Map([...entriesIn(form)].filter(([name]) => pending.has(name)));
  setEntries(editableIn(form), new Map([...defaults, ...typed].filter(([name]) => passed.has(name))));
  pending.clear();
  return () => setEntries(editableIn(form), passed);
}

/**
 * The call's values leave the form meanwhile, so that a second call cannot inherit them.
 * @param {Session} session
 * @param {() => void} refill
 * @returns {Promise<unknown>} an autosubmitted call's answer
 */
export function holdCall(session, refill = setAside(session.draft)) {
  const { form } = session;
  const isLatest = () => held.get(session) === refill && held.delete(session);
  held.set(session, refill);
  return attendantOf(session).then(
    (attendant) => (isLatest() ? attendant.resume(refill, isCalled(form)) : never),
    (error) => {
      const { text, summary } = answerFor(error);
      if (!isLatest()) return never;
      conclude(form, true, text, summary);
      // A review's answer needs a `submit` event to travel by.
      failures.set(session, text);
      if (!autosubmits(form) && isCalled(form)) form.requestSubmit();
      failures.delete(session);
      return text;
    },
  );
}

/**
 * @param {Session} session
 * @param {SubmitEvent} event
 */
export function holdSubmission(session, event) {
  if (!event.agentInvoked) return false;
  if (loaded) return loaded(session) && Boolean(session.forAgent?.(event));
  event.preventDefault();
  event.stopImmediatePropagation();
  // Nobody has been shown a review yet, so no press confirms one.
  event.respondWith(
    autosubmits(session.form) ? holdCall(session) : Promise.resolve(failures.get(session) ?? never),
  );
  return true;
}

/** @param {WeakMap<HTMLFormElement, Session>} sessions */
export function holdActivations(sessions) {
  onAgent(
    "toolactivated",
    (form) => {
      const session = sessions.get(form);
      if (!session) return;
      const tookFocus = document.activeElement === session.button;
      returnFocus();
      if (document.activeElement === session.button) session.button.blur();
      // This also fires for a call that the browser refuses, which must not disturb one that is held.
      if (!isCalled(form))
        attendantOf(session).then(
          (attendant) => attendant.refused(),
          () => {},
        );
      else if (!autosubmits(form) && (tookFocus || session.draft.pending.size || !held.has(session)))
        holdCall(session);
    },
    holding,
  );
}
