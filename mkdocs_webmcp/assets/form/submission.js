// One submission of a generated form, from the press to the answer. An agent's call builds on it.

import { nextTask, say } from "./page.js";
import { conclude, show } from "./state.js";

/** @import {Answer} from "../core/types.js" */

export class Submission {
  aborter = new AbortController();
  agentInvoked = false;
  /** Whether the person, or autosubmit, has let it go ahead. */
  confirmed = false;
  over = false;
  /** Whether it has begun to send something that has an effect. */
  isSending = false;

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
    const values = session.values();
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
    const answer = await session.outcome(values, context);
    if (this.isCurrent) this.finish(answer);
  }

  /** @param {import("../core/types.js").Values} values */
  objection(values) {
    return this.session.objection(values);
  }

  /** Called when the values have passed every check. */
  accept() {}

  /** @param {Answer} answer */
  refuse(answer) {
    this.finish(answer);
  }

  /** Called when the submission is over, or has been replaced. */
  release() {
    if (!this.over) this.aborter.abort();
  }

  /**
   * @param {Answer} answer
   * @param {string} [said] the status line, if it is not the answer's own
   */
  async finish(answer, said) {
    const { session } = this;
    const { status, problems, summary } = answer;
    const failed = status !== "ok";
    said ??= problems
      ? session.showProblems(problems, !this.agentInvoked)
      : failed
        ? `${say("error")} ${summary}`
        : (summary ?? say("done"));
    this.over = true;
    session.abandon();
    session.draw(answer);
    // After the browser has the answer, so that a listener may reset the form.
    await this.deliver?.(answer.text);
    if (!session.current) conclude(session.form, failed, answer.text, `${said} ${this.warning}`.trim());
  }

  /** @type {((text: string) => Promise<unknown>) | undefined} Gives the answer to an agent. */
  deliver;
}
