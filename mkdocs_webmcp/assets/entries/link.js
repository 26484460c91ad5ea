import { link } from "../core/link.js";

/** @type {import("../form/session.js").Script} */
export default {
  perform: link,
  connect({ form }) {
    const target = form.getAttribute("target") || "_self";
    return {
      draw: ({ href }) => ["div", { class: "webmcp-text" }, ["a", { href, target, dir: "ltr" }, href]],
      async perform(spec, values, needs) {
        const result = await link(spec, values, needs);
        const staysOnPage = needs.context?.agentInvoked && form.hasAttribute("toolautosubmit");
        // In the next task, or leaving the page would lose the agent's answer.
        if (!staysOnPage) setTimeout(() => open(result.text, target, "noopener"));
        return result;
      },
    };
  },
};
