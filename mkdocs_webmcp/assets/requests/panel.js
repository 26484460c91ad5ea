// Draws "Remember in this tab", "Forget" and, in a review, where the request goes.

import { statusLine } from "../form/render.js";
import { fieldControlsOf } from "../page/controls.js";
import { element, say } from "../page/page.js";
import { isInReview } from "../state/sides.js";
import { forget, isRemembered, remember, remembersAny } from "./keyring.js";

export class Panel {
  #box = element("input", { type: "checkbox", autocomplete: "off" });
  #forget = element("button", { type: "button" }, say("forget"));
  #row = element(
    "div",
    { className: "webmcp-remember", hidden: true },
    element("label", { className: "webmcp-choice" }, this.#box, say("remember")),
    this.#forget,
  );
  #destination = element("div", { className: "webmcp-destination" });
  #wasUsed = false;

  /**
   * @param {import("./credentials.js").Credentials} credentials
   * @param {() => void} updateAll
   */
  constructor(credentials, updateAll) {
    const { toolForm, names } = credentials;
    this.credentials = credentials;
    const controls = fieldControlsOf(toolForm.form).filter(({ name }) => names.includes(name));
    this.#box.setAttribute("form", "webmcp-none"); // A control that belongs to no form is in no schema.
    controls.at(-1)?.closest(".webmcp-field")?.after(this.#row);
    for (const control of controls)
      control.addEventListener("focus", () => {
        this.#wasUsed = true;
        this.render();
      });
    this.#box.onchange = () => {
      this.#wasUsed = true;
      remember(credentials.place, this.#box.checked);
      updateAll();
    };
    this.#forget.onclick = () => {
      forget();
      updateAll();
      toolForm.dispatch({ type: "remarked", remark: { keys: ["forgotten"] } });
      statusLine(toolForm.form).focus({ preventScroll: true });
    };
  }

  render() {
    const { toolForm, place, origin, server, isFirst } = this.credentials;
    this.#box.checked = isRemembered(place);
    this.#forget.hidden = !remembersAny();
    // A page of many operations offers this once, and again wherever the person enters a value.
    this.#row.hidden = !(isFirst || this.#wasUsed || this.#box.checked);
    if (!(server && origin && isInReview(toolForm.state))) return this.#destination.remove();
    this.#destination.textContent = say("sentTo", { origin });
    if (!this.#destination.isConnected) toolForm.button.parentElement?.before(this.#destination);
  }
}
