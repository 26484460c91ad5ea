// `output`: a template's text, with a button that copies it.

import answerLive from "./live.js";
import { element, say, show } from "./runtime.js";

/**
 * @param {HTMLFormElement} form
 * @param {{template: unknown}} settings
 * @param {import("./template.js").Evaluate} evaluate
 * @returns {import("./session.js").Behavior}
 */
export default function prepare(form, { template }, evaluate) {
  return {
    answerLive,
    answer(values) {
      const text = evaluate(template, values).replace(/\n$/, "");
      const code = element("div", { className: "webmcp-text webmcp-code", dir: "auto" }, text);
      const copy = element("button", { type: "button" }, say("copy"));
      copy.onclick = async () => {
        try {
          await navigator.clipboard.writeText(text);
          show(form, null, say("copied"));
        } catch {
          getSelection()?.selectAllChildren(code); // There is no clipboard over plain HTTP.
        }
      };
      return { text, view: element("div", { className: "webmcp-output" }, code, copy) };
    },
  };
}
