// What the person typed into a form. It outlasts an agent's call, and leaving the page.

import { editableIn, entriesIn, entriesOf, setEntries } from "./controls.js";
import { element, nextTask, say } from "./page.js";
import { show, statusLine } from "./state.js";

/** @import {Entries} from "./controls.js" */

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

const SECRET =
  "[type=password i],[autocomplete*=password i],[autocomplete*=cc- i],[autocomplete*=one-time i]";

export class Draft {
  /** @type {Entries} What the person typed and has not sent. */
  #typed = new Map();
  /** @type {Entries} What they changed since the last call. */
  #fresh = new Map();
  /** @type {Entries} The form as the last call left it. */
  #atCall = new Map();
  /** @type {Set<string>} Fields set in this task: by the person, unless a call follows. */
  #pending = new Set();
  /** @type {Set<string>} Fields that calls have set. */
  #overwritten = new Set();
  /** @type {string[]} Fields that the last call left out, and so took from the person. */
  #taken = [];
  #isInCall = false;
  #form;
  #key;
  #defaults;
  #secrets;
  #restore;
  /** @type {(names: string[]) => void} Hears of the person's edits. */
  onEdit = () => {};

  /**
   * @param {HTMLFormElement} form
   * @param {boolean} isCalled whether the values in the form are an agent's
   */
  constructor(form, isCalled) {
    const controls = editableIn(form);
    const copies = controls.map((control) => /** @type {typeof control} */ (control.cloneNode(true)));
    HTMLFormElement.prototype.reset.call(element("form", {}, ...copies));
    this.#form = form;
    this.#key = `webmcp:${location.pathname}:${form.getAttribute("toolname")}`;
    this.#defaults = entriesOf(copies);
    // Noted now, since a "show password" button changes the type.
    this.#secrets = controls.filter((control) => control.matches(SECRET)).map(({ name }) => name);
    this.#restore = element("button", { type: "button", className: "webmcp-restore" }, say("restore"));
    this.#restore.onclick = () => {
      this.putBack();
      this.onEdit([...this.#typed.keys()]);
      statusLine(form).focus();
    };

    const early = [...entriesIn(this.#form)].filter(
      ([name, values]) => !same(values, this.#defaults.get(name)),
    );
    const { typed, note } = this.#store({});
    this.#typed = new Map([...typed, ...(isCalled ? [] : early)]);
    if (isCalled) this.#overwritten = new Set(early.map(([name]) => name));
    else this.#fill(this.#typed);
    if (note) show(form, "error", note);
    this.note("");
  }

  /**
   * Keeps changes for the life of the tab, and returns all that is kept.
   * @param {{typed?: [string, string[]][], note?: string}} changes
   * @returns {Required<typeof changes>}
   */
  #store(changes) {
    const kept = { typed: [], note: "" };
    try {
      Object.assign(kept, JSON.parse(sessionStorage.getItem(this.#key) ?? "{}"), changes);
      if (kept.typed.length || kept.note) sessionStorage.setItem(this.#key, JSON.stringify(kept));
      else sessionStorage.removeItem(this.#key);
    } catch {} // Storage may be full or forbidden. The form works without it.
    return kept;
  }

  #save() {
    const optedOut = editableIn(this.#form).filter((control) => control.closest("[autocomplete=off i]"));
    const unkept = [...this.#secrets, ...optedOut.map(({ name }) => name)];
    this.#store({ typed: [...this.#typed].filter(([name]) => !unkept.includes(name)) });
  }

  /** @param {Entries} entries */
  #fill(entries) {
    setEntries(editableIn(this.#form), entries);
    this.#pending.clear();
    this.#fresh = new Map(entries);
  }

  /**
   * A message to show if the person comes back to this form after leaving its page.
   * @param {string} note
   */
  note(note) {
    this.#store({ note });
  }

  /**
   * An agent's filling fires the same trusted events as typing, but its call arrives in the same task.
   * @param {string} name
   */
  async edited(name) {
    this.#pending.add(name);
    await nextTask();
    this.commit();
  }

  /** Counts the edits so far as the person's. */
  commit() {
    if (!this.#pending.size) return;
    const edits = [...entriesIn(this.#form)].filter(([name]) => this.#pending.has(name));
    this.#pending.clear();
    for (const [name, values] of edits) {
      this.#fresh.set(name, values);
      // Mending an agent's text in review must not cost the person the text that it covered.
      if (!(this.#isInCall && this.#overwritten.has(name) && this.#typed.has(name)))
        this.#typed.set(name, values);
    }
    this.#save();
    if (!this.isCovered) this.#restore.remove();
    this.onEdit(edits.map(([name]) => name));
  }

  /** Whether fields have been set in this very task. */
  get isBeingFilled() {
    return this.#pending.size > 0;
  }

  /** Takes the values that an agent has just filled in out of the form, and returns what puts them back. */
  setAside() {
    const controls = editableIn(this.#form);
    const passed = new Map([...entriesOf(controls)].filter(([name]) => this.#pending.has(name)));
    setEntries(controls, new Map([...this.#defaults, ...this.#typed].filter(([name]) => passed.has(name))));
    this.#pending.clear();
    return () => setEntries(controls, passed);
  }

  /** An agent has just filled in the form. Returns the fields that it is known to have set. */
  called() {
    const passed = [...this.#pending];
    this.#isInCall = true;
    this.#atCall = entriesIn(this.#form);
    this.#taken = [...this.#fresh.keys()].filter((name) => {
      const values = this.#atCall.get(name);
      const isLeft = !this.#pending.has(name) && same(values, this.#fresh.get(name));
      return isLeft && !same(values, this.#defaults.get(name));
    });
    for (const name of passed) this.#overwritten.add(name);
    this.#pending.clear();
    this.#fresh.clear();
    this.#restore.remove();
    return passed;
  }

  /** The browser has refused a call, before or after filling it in. */
  refused() {
    if (this.#pending.size) this.called();
    if (this.isCovered) this.putBack();
    this.ended();
  }

  /** The fields whose values in this call are the person's. Never a secret one. */
  fromPerson() {
    const edited = [...this.#fresh.keys()].filter(
      (name) => !same(this.#fresh.get(name), this.#atCall.get(name)),
    );
    return [...new Set([...this.#taken, ...edited])].filter((name) => !this.#secrets.includes(name));
  }

  /** Whether the person has typed anything. */
  get isBegun() {
    return this.#typed.size > 0;
  }

  /** Whether a call has written over something that the person typed. */
  get isCovered() {
    const now = entriesIn(this.#form);
    return [...this.#typed].some(
      ([name, values]) =>
        this.#overwritten.has(name) &&
        !same(values, now.get(name)) &&
        !same(values, this.#defaults.get(name)),
    );
  }

  /** A call is over, and its values stay in the form. */
  ended() {
    this.#isInCall = false;
    if (this.isCovered) statusLine(this.#form).after(this.#restore);
  }

  /**
   * Takes the agent's values out of the form, and brings the person's back.
   * @param {boolean} [keepEdits] keeps what they typed during the call, and offers their earlier text
   */
  putBack(keepEdits) {
    const cleared = [...this.#defaults].filter(([name]) => this.#overwritten.has(name));
    this.#fill(new Map([...cleared, ...this.#typed, ...(keepEdits ? this.#fresh : [])]));
    this.#restore.remove();
    this.ended();
  }

  /**
   * What has been sent is no longer a draft.
   * @param {Entries} entries
   */
  sent(entries) {
    for (const [name, values] of entries) if (same(values, this.#typed.get(name))) this.#typed.delete(name);
    // The page may have been opened anew meanwhile, with a draft of its own.
    this.#store({
      typed: this.#store({}).typed.filter(([name, values]) => !same(values, entries.get(name))),
    });
  }

  wasReset() {
    this.#fresh.clear();
    this.#isInCall = false;
    // A site that resets its form after an agent's call must not take the person's text with it.
    if (this.isCovered) return;
    this.#typed.clear();
    this.#save();
  }
}
