// Shows people, and tells scripts, what an agent is doing with a hand-written form.

import { attend } from "./attend.js";
import { observe } from "./observe.js";
import { activate, autosubmits, hasEffect, show, stateOf } from "./page.js";
import { askForReview } from "./reveal.js";

attend(false, (form, draft) => {
  let aborter = new AbortController();
  function letGo() {
    aborter.abort();
    aborter = new AbortController();
    return stateOf(form) === "busy" && hasEffect(form);
  }
  draft.onEdit = () => /active|review|busy/.test(stateOf(form)) || show(form, null);
  for (const type of ["webmcp:result", "webmcp:error"]) form.addEventListener(type, () => draft.ended());
  return {
    draft,
    cancelled: letGo,
    submitted(event) {
      letGo();
      if (event.agentInvoked && autosubmits(form)) {
        draft.called();
        activate(form);
      }
      observe(event, form, aborter.signal);
    },
    review() {
      letGo();
      draft.called();
      activate(form);
      askForReview(form);
    },
  };
});
