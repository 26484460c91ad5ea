// Keeps a form's draft for the life of the tab.

import { nameOf } from "../page/agent.js";
import { asHeld, fieldControlsOf } from "../page/controls.js";
import { read, write } from "../page/storage.js";
import { draftOf } from "../state/draft.js";
import { same } from "../state/texts.js";

/** @import {Draft, State, Texts} from "../state/types.js" */

/** @type {(texts: unknown) => boolean} */
const isTextList = (texts) => Array.isArray(texts) && texts.every((text) => typeof text === "string");

/** @type {(stored: any) => boolean} Whether it has what a draft and a snapshot for Undo have in common. */
const hasValues = (stored) =>
  stored?.values instanceof Object &&
  Object.values(stored.values).every((texts) => texts === null || isTextList(texts)) &&
  [stored.edited, stored.fromAgent].every(isTextList);

/** @type {(stored: any) => boolean} */
const isDraft = (stored) => hasValues(stored) && Array.isArray(stored.undo) && stored.undo.every(hasValues);

export class Drafts {
  /** @type {unknown} What the storage held when this form last used it. */
  #known;

  /** @param {HTMLFormElement} form */
  constructor(form) {
    this.form = form;
    this.key = `webmcp:${location.pathname}:${nameOf(form)}`;
  }

  /** Whether another visit to the page has stored a draft since. */
  get isOutdated() {
    return !same(this.#known, read(this.key));
  }

  /** @returns {Draft | undefined} */
  load() {
    this.#known = read(this.key);
    if (!isDraft(this.#known)) return;
    const draft = /** @type {Draft} */ (this.#known);
    // The site may have been deployed anew, with other fields or options.
    /** @type {<One extends {values: Texts}>(one: One) => One} */
    const fitted = (one) => ({ ...one, values: asHeld(this.form, one.values) });
    return { ...fitted(draft), undo: draft.undo.map(fitted) };
  }

  /** @type {(state: State, forStorage: (texts: Texts) => Texts) => void} */
  save(state, forStorage) {
    const optedOut = fieldControlsOf(this.form).filter((control) => control.closest("[autocomplete=off i]"));
    const optedOutNames = optedOut.map(({ name }) => name);
    const draft = draftOf(state, optedOutNames, forStorage);
    if (same(draft, this.#known)) return;
    this.#known = draft;
    write(this.key, draft);
  }
}
