// Under `mkdocs serve`, gives each tool form a "Try as an agent" panel. No built site has this file.

import { panelFor } from "../inspector/panel.js";
import { nameOf } from "../page/agent.js";

const root = new URL("../../../", import.meta.url).pathname;
const pages = fetch(new URL("inspector.json", import.meta.url), { cache: "no-store" }).then((reply) =>
  reply.json(),
);
/** @type {Map<HTMLFormElement, HTMLElement>} */
const panels = new Map();

/** @type {(url: string) => string} Browsers and Python percent-encode different characters, such as brackets. */
const decoded = (url) => url.replace(/(%[0-7][\da-f])/gi, decodeURIComponent);

async function updatePanels() {
  const all = Object.entries(await pages);
  const url = location.pathname.slice(root.length).replace(/(^|\/)index\.html$/, "$1") || "./";
  const tools = new Map(Object.entries(all.find(([page]) => decoded(page) === decoded(url))?.[1] ?? {}));
  for (const [form, panel] of panels) {
    if (form.isConnected) continue;
    panel.remove();
    panels.delete(form);
  }
  for (const form of document.forms) {
    const name = nameOf(form);
    const entry = tools.get(name);
    tools.delete(name); // Of several forms with one name, the browser registers the first.
    if (!entry || panels.has(form)) continue;
    const panel = panelFor(form, entry);
    panels.set(form, panel);
    Element.prototype.after.call(form, panel);
  }
}

// Instant navigation brings other forms.
new MutationObserver(updatePanels).observe(document, { childList: true, subtree: true });
updatePanels();
