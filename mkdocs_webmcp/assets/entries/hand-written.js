// Shows people, and tells scripts, what an agent is doing with a hand-written form.

import { activate, attend } from "../agents/calls.js";
import { Cover } from "../agents/cover.js";
import { takeDeclarativeCalls } from "../agents/declarative.js";
import { observe } from "../agents/observe.js";
import { registerIfNeeded } from "../agents/registration.js";
import { askForReview } from "../agents/review.js";
import { isCalled } from "../agents/signals.js";
import { Draft } from "../form/draft.js";
import { autosubmits, hasEffect, show, stateOf } from "../form/state.js";
import { watchForms } from "../form/watch.js";

/** @type {WeakMap<HTMLFormElement, import("../agents/calls.js").Attendant>} */
const attendants = new WeakMap();

// First, so that it hears of a submission before the form's keeper does.
takeDeclarativeCalls((form) => attendants.get(form));

watchForms(false, (form) => {
  const isInReview = isCalled(form) && !autosubmits(form);
  const draft = new Draft(form, isInReview);
  const cover = new Cover(draft);
  let observed = new AbortController();

  function letGo() {
    observed.abort();
    observed = new AbortController();
    return stateOf(form) === "busy" && hasEffect(form);
  }

  function begin() {
    letGo();
    cover.called();
    activate(form);
  }

  /** @type {import("../form/watch.js").Keeper} */
  const keeper = {
    draft,
    cancelled: letGo,
    submitted(event) {
      if (event.agentInvoked && autosubmits(form)) begin();
      else letGo();
      if (event.agentInvoked) observe(event, form, observed.signal);
      else show(form, null);
    },
  };
  const attendant = attend(form, keeper, cover, () => {
    begin();
    askForReview(form);
  });
  attendants.set(form, attendant);
  draft.onEdit = () => /active|review|busy/.test(stateOf(form)) || show(form, null);
  for (const type of ["webmcp:result", "webmcp:error"]) form.addEventListener(type, () => cover.ended());
  if (isInReview) attendant.review();
  registerIfNeeded(form, false, async () => attendant);
  return keeper;
});
