// What generated forms need once an agent has called one of them.

import { markReview, takeDeclarativeCalls } from "../agents/declarative.js";
import { attendGenerated } from "../agents/generated.js";
import { autosubmits } from "../form/state.js";
import { sessions } from "./runtime.js";

/** @type {WeakMap<object, import("../agents/generated.js").Attendant>} */
const attendants = new WeakMap();

/** @param {import("../form/session.js").Session} session */
export default function attendantOf(session) {
  if (!attendants.has(session)) {
    const attendant = attendGenerated(session);
    attendants.set(session, {
      ...attendant,
      resume(refill, isOpen) {
        const answer = attendant.resume(refill, isOpen);
        if (isOpen && !autosubmits(session.form)) markReview(session.form);
        return answer;
      },
    });
  }
  return /** @type {import("../agents/generated.js").Attendant} */ (attendants.get(session));
}

takeDeclarativeCalls((form) => {
  const session = sessions.get(form);
  return session && attendantOf(session);
});
