// The form above an API's operations, where the person chooses the server and enters credentials.
// It is one more member of the keyring, and starts first, so the keyring lives as long as the page.

import { GeneratedForm } from "../generated/generated.js";
import { inPage } from "../generated/surroundings.js";

/** It is no tool, and sends nothing. */
export class AccessForm extends GeneratedForm {
  /** @param {HTMLFormElement} form */
  constructor(form) {
    super(form, { ...inPage, register() {} });
  }

  /** @param {SubmitEvent} event */
  submitted(event) {
    event.preventDefault();
    this.takeEdits();
    this.credentials?.finishNaming();
  }
}

/** An operation's own copy of a field shows while it has a problem. Once it has had the focus, it stays. */
export function keepFocusedCopies() {
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && !(target instanceof HTMLFormElement))
      target.closest("[data-webmcp-above]")?.removeAttribute("data-webmcp-above");
  });
}
