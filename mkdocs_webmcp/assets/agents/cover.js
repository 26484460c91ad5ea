// How an agent's values lie over the person's draft: what they cover, what they use, and how they come off.

import { entriesIn, same } from "../form/controls.js";
import { element, say } from "../form/page.js";
import { statusLine } from "../form/state.js";

export class Cover {
  /** @type {import("../form/controls.js").Entries} The form as the last call left it. */
  #atCall = new Map();
  /** @type {Set<string>} Fields that calls have set. */
  #overwritten = new Set();
  /** @type {string[]} Fields that the last call left out, and so took from the person. */
  #taken = [];
  #isInCall = false;
  #restore = element("button", { type: "button", className: "webmcp-restore" }, say("restore"));
  #draft;

  /** @param {import("../form/draft.js").Draft} draft */
  constructor(draft) {
    this.#draft = draft;
    draft.cover = this;
    this.#restore.onclick = () => {
      this.putBack();
      draft.onEdit?.([...draft.typed.keys()]);
      statusLine(draft.form).focus();
    };
  }

  /** An agent has just filled in the form. Returns the fields that it is known to have set. */
  called() {
    const { form, fresh, pending, defaults } = this.#draft;
    const passed = [...pending];
    this.#isInCall = true;
    this.#atCall = entriesIn(form);
    this.#taken = [...fresh.keys()].filter((name) => {
      const values = this.#atCall.get(name);
      return !pending.has(name) && same(values, fresh.get(name)) && !same(values, defaults.get(name));
    });
    for (const name of passed) this.#overwritten.add(name);
    pending.clear();
    fresh.clear();
    this.#restore.remove();
    return passed;
  }

  /** A call was refused, before or after it was filled in. */
  refused() {
    if (this.#draft.pending.size) this.called();
    if (this.hidesTyping) this.putBack();
    this.ended();
  }

  /** The fields whose values in this call are the person's. Never a secret one. */
  fromPerson() {
    const { fresh, secrets } = this.#draft;
    const edited = [...fresh.keys()].filter((name) => !same(fresh.get(name), this.#atCall.get(name)));
    return [...new Set([...this.#taken, ...edited])].filter((name) => !secrets.includes(name));
  }

  /** Whether a call has written over something that the person typed. */
  get hidesTyping() {
    const { form, typed, defaults } = this.#draft;
    const now = entriesIn(form);
    return [...typed].some(
      ([name, values]) =>
        this.#overwritten.has(name) && !same(values, now.get(name)) && !same(values, defaults.get(name)),
    );
  }

  /**
   * Mending an agent's text in review must not cost the person the text that it covered.
   * @param {string} name
   */
  keeps(name) {
    return this.#isInCall && this.#overwritten.has(name) && this.#draft.typed.has(name);
  }

  edited() {
    if (!this.hidesTyping) this.#restore.remove();
  }

  /** A site that resets its form after an agent's call must not take the person's text with it. */
  outlastsReset() {
    this.#isInCall = false;
    return this.hidesTyping;
  }

  /** A call is over, and its values stay in the form. */
  ended() {
    this.#isInCall = false;
    if (this.hidesTyping) statusLine(this.#draft.form).after(this.#restore);
  }

  /**
   * Takes the agent's values out of the form, and brings the person's back.
   * @param {boolean} [keepEdits] keeps what they typed during the call, and offers their earlier text
   */
  putBack(keepEdits) {
    const { defaults, typed, fresh } = this.#draft;
    const cleared = [...defaults].filter(([name]) => this.#overwritten.has(name));
    this.#draft.fill(new Map([...cleared, ...typed, ...(keepEdits ? fresh : [])]));
    this.#restore.remove();
    this.ended();
  }
}
