// What the person typed into a form. It is kept for the life of the tab.

import { editableIn, entriesIn, entriesOf, same, setEntries } from "./controls.js";
import { element, nextTask } from "./page.js";
import { show } from "./state.js";

/** @import {Entries} from "./controls.js" */

const SECRET =
  "[type=password i],[autocomplete*=password i],[autocomplete*=cc- i],[autocomplete*=one-time i]";

export class Draft {
  /** @type {Entries} What the person typed and has not sent. */
  typed;
  /** @type {Entries} What they changed since the last call. */
  fresh = new Map();
  /** @type {Set<string>} Fields set in this task: by the person, unless a call follows. */
  pending = new Set();
  /** @type {import("../agents/cover.js").Cover | undefined} Set once an agent has called. */
  cover;
  /** @type {((names: string[]) => void) | undefined} Called after the person's edits. */
  onEdit;
  #key;

  /**
   * @param {HTMLFormElement} form
   * @param {boolean} isCalled whether the values in the form are an agent's
   */
  constructor(form, isCalled) {
    const controls = editableIn(form);
    const copies = controls.map((control) => /** @type {typeof control} */ (control.cloneNode(true)));
    HTMLFormElement.prototype.reset.call(element("form", {}, ...copies));
    this.form = form;
    this.#key = `webmcp:${location.pathname}:${form.getAttribute("toolname")}`;
    this.defaults = entriesOf(copies);
    // Noted now, since a "show password" button changes the type.
    this.secrets = controls.filter((control) => control.matches(SECRET)).map(({ name }) => name);

    const early = [...entriesIn(form)].filter(([name, values]) => !same(values, this.defaults.get(name)));
    const { typed, note } = this.store({});
    this.typed = new Map([...typed, ...(isCalled ? [] : early)]);
    if (isCalled) this.pending = new Set(early.map(([name]) => name));
    else this.fill(this.typed);
    if (note) show(form, "error", note);
    this.store({ note: "" });
  }

  /**
   * Keeps changes, and returns all that is kept. A `note` is shown when the person returns to the form.
   * @param {{typed?: [string, string[]][], note?: string}} changes
   * @returns {Required<typeof changes>}
   */
  store(changes) {
    const kept = { typed: [], note: "" };
    try {
      Object.assign(kept, JSON.parse(sessionStorage.getItem(this.#key) ?? "{}"), changes);
      if (kept.typed.length || kept.note) sessionStorage.setItem(this.#key, JSON.stringify(kept));
      else sessionStorage.removeItem(this.#key);
    } catch {} // Storage may be full or forbidden. The form works without it.
    return kept;
  }

  #save() {
    const optedOut = editableIn(this.form).filter((control) => control.closest("[autocomplete=off i]"));
    const unkept = [...this.secrets, ...optedOut.map(({ name }) => name)];
    this.store({ typed: [...this.typed].filter(([name]) => !unkept.includes(name)) });
  }

  /** @param {Entries} entries that then count as the person's */
  fill(entries) {
    setEntries(editableIn(this.form), entries);
    this.pending.clear();
    this.fresh = new Map(entries);
  }

  /**
   * An agent's filling fires the same trusted events as typing, but its call arrives in the same task.
   * @param {string} name
   */
  async edited(name) {
    this.pending.add(name);
    await nextTask();
    this.commit();
  }

  /** Counts the edits so far as the person's. */
  commit() {
    const names = [...this.pending];
    if (!names.length) return;
    this.pending.clear();
    for (const [name, values] of entriesIn(this.form)) {
      if (!names.includes(name)) continue;
      this.fresh.set(name, values);
      if (!this.cover?.keeps(name)) this.typed.set(name, values);
    }
    this.#save();
    this.cover?.edited();
    this.onEdit?.(names);
  }

  wasReset() {
    this.fresh.clear();
    if (this.cover?.outlastsReset()) return;
    this.typed.clear();
    this.#save();
  }
}
