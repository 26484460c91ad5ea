// One submission of a generated form, from the press to the answer. An agent's call builds on it.

import { entriesIn } from "./controls.js";
import { same } from "./draft.js";
import { load } from "./loading.js";
import { nextTask, say } from "./page.js";
import { conclude, hasEffect, is, show } from "./state.js";

/** @import {Answer} from "../core/types.js" */

export class Submission {
  aborter = new AbortController();
  agentInvoked = false;
  /** Whether the person, or autosubmit, has let it go ahead. */
  confirmed = false;
  over = false;
  /** @type {import("./controls.js").Entries | undefined} What it has set out to send, in a form that has an effect. */
  sending;

  /** @param {import("./session.js").Session} session */
  constructor(session) {
    this.session = session;
    /** What the person must know of the submission that this one cut off. */
    this.warning = session.abandon() ? `${say("interrupted")} ${say("unknown")}` : "";
    session.current = this;
    session.showProblems([]);
  }

  get isCurrent() {
    return this.session.current === this;
  }

  async proceed() {
    const { session } = this;
    const { form } = session;
    const [entries, values] = [entriesIn(form), session.values()];
    const context = { form, signal: this.aborter.signal, agentInvoked: this.agentInvoked };
    this.confirmed = true;
    session.button.ariaDisabled = "true";
    show(form, "busy");
    // During `submit` a form cannot submit again, and the browser is not yet listening for the answer.
    const objection = await this.objection(values).finally(nextTask);
    if (!this.isCurrent) return;
    if (objection) return this.refuse(objection);
    this.accept();
    if (session.spec.behavior === "plain") return session.resubmit();
    const notices = hasEffect(form) && load("notices").catch(() => {}); // Now, while there is a connection.
    if (notices) {
      this.sending = entries;
      session.draft.note(`${say("left")} ${say("unknown")}`);
    }
    const answer = await session.outcome(values, context);
    if (!this.isCurrent) return;
    await this.finish(answer);
    if (notices)
      (await notices)?.tellOutcome(form, session.url, answer.status !== "ok" && !this.agentInvoked);
  }

  /** @param {import("../core/types.js").Values} values */
  objection(values) {
    return this.session.objection(values);
  }

  /** The values keep every rule. */
  accept() {}

  /** @param {Answer} answer */
  refuse(answer) {
    this.finish(answer);
  }

  /** It is over, or has been replaced. */
  release() {
    if (!this.over) this.aborter.abort();
  }

  /**
   * @param {Answer} answer
   * @param {string} [said] the status line, if it is not the answer's own
   */
  async finish(answer, said) {
    const { session, sending } = this;
    const { form, draft } = session;
    const { status, problems, summary } = answer;
    const failed = status !== "ok";
    said ??= problems
      ? session.showProblems(problems, !this.agentInvoked)
      : failed
        ? `${say("error")} ${summary}`
        : (summary ?? say("done"));
    this.over = true;
    if (sending) draft.note(failed ? said : "");
    if (sending && !failed) {
      draft.sent(sending);
      if (!same([...sending], [...entriesIn(form)])) said += ` ${say("changedSince")}`;
      // Doing again what can be undone is harmless, and so is a plain GET.
      if (!is(form, "[data-webmcp-effect=reversible],[method=get]:not([data-webmcp-effect])"))
        session.sent = sending;
    }
    session.abandon();
    session.draw(answer.view);
    // After the browser has the answer, so that a listener may reset the form.
    await this.deliver?.(answer.text);
    conclude(form, failed, answer.text, `${said} ${this.warning}`.trim());
  }

  /** @type {((text: string) => Promise<unknown>) | undefined} Gives the answer to an agent. */
  deliver;
}
