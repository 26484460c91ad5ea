// Keeps a form's draft for the life of the tab.

import { asHeld, fieldControlsOf } from "../page/controls.js";
import { read, write } from "../page/storage.js";
import { draftOf } from "../state/draft.js";
import { MAX_UNDO } from "../state/sides.js";
import { same } from "../state/texts.js";

/** @import {Draft, Snapshot, State, Texts} from "../state/types.js" */

/** @type {(stored: any) => Draft} Earlier releases stored only the typed fields, as pairs, or replaced text as `earlier`. */
function upgraded({ typed, earlier = [], ...stored }) {
  const values = typed ? Object.fromEntries(typed) : stored.values;
  /** @type {(texts: Texts, serial: number) => Snapshot} */
  const snapshotWith = (texts, serial) => ({
    values: { ...values, ...texts },
    edited: Object.keys(texts),
    fromAgent: [],
    isAdopted: false,
    serial,
  });
  return { values, edited: Object.keys(values), undo: earlier.slice(-MAX_UNDO).map(snapshotWith), ...stored };
}

export class Drafts {
  /** @type {unknown} What the storage held when this form last used it. */
  #known;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.key = `webmcp:${location.pathname}:${form.getAttribute("toolname")}`;
  }

  /** Whether another visit to the page has stored a draft since. */
  get isOutdated() {
    return !same(this.#known, read(this.key));
  }

  /** @returns {Draft | undefined} */
  load() {
    this.#known = read(this.key);
    if (!this.#known) return;
    const draft = upgraded(this.#known);
    // The site may have been deployed anew, with other fields or options.
    /** @type {<One extends {values: Texts}>(one: One) => One} */
    const fitted = (one) => ({ ...one, values: asHeld(this.form, one.values) });
    return { ...fitted(draft), undo: draft.undo.map(fitted) };
  }

  /** @type {(state: State, forStorage: (texts: Texts) => Texts) => void} */
  save(state, forStorage) {
    const optedOut = fieldControlsOf(this.form).filter((control) => control.closest("[autocomplete=off i]"));
    const unkept = optedOut.map(({ name }) => name);
    const draft = draftOf(state, unkept, forStorage);
    if (same(draft, this.#known)) return;
    this.#known = draft;
    write(this.key, draft);
  }
}
