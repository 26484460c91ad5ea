// Shows people, and tells scripts, what an agent is doing with a hand-written form.

import { attend } from "./attend.js";
import { observe } from "./observe.js";
import { activate, autosubmits } from "./page.js";
import { askForReview } from "./reveal.js";

attend(false, (form) => {
  let aborter = new AbortController();
  function letGo() {
    aborter.abort();
    aborter = new AbortController();
  }
  return {
    cancelled: letGo,
    submitted(event) {
      letGo();
      if (event.agentInvoked && autosubmits(form)) activate(form);
      observe(event, form, aborter.signal);
    },
    review() {
      letGo();
      activate(form);
      askForReview(form);
    },
  };
});
