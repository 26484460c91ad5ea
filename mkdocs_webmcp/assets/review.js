// What a form has only while an agent's call waits for the person.

import { element, say } from "./page.js";

/**
 * @param {HTMLButtonElement} button the form's own
 * @param {() => void} declined
 */
export function reviewControls(button, declined) {
  // `toolactivated` also fires for a call that Chromium refuses, which must not disturb the open one.
  // Only an accepted call takes up the form's first submit button, so a hidden one is put first.
  const marker = element("input", { type: "image", hidden: true });
  marker.onclick = () => {
    button.click(); // Enter in a field presses the first button.
    return false;
  };
  button.before(marker);
  const decline = element(
    "button",
    { type: "button", className: "webmcp-decline", onclick: declined },
    say("decline"),
  );
  return { marker, decline };
}
