// Under `mkdocs serve`, gives each tool form a "Try as an agent" panel. No built site has this file.

import { panelFor } from "../inspector/panel.js";

const root = new URL("../../../", import.meta.url).pathname;
const pages = fetch(new URL("inspector.json", import.meta.url), { cache: "no-store" }).then((reply) =>
  reply.json(),
);
/** @type {Map<HTMLFormElement, HTMLElement>} */
const panels = new Map();

async function look() {
  const all = await pages;
  const url = location.pathname.slice(root.length).replace(/(^|\/)index\.html$/, "$1") || "./";
  const tools = new Map(Object.entries(all[url] ?? {}));
  for (const [form, panel] of panels) {
    if (form.isConnected) continue;
    panel.remove();
    panels.delete(form);
  }
  for (const form of document.forms) {
    const name = `${form.getAttribute("toolname")}`;
    const entry = tools.get(name);
    tools.delete(name); // Of several forms with one name, the browser registers the first.
    if (!entry || panels.has(form)) continue;
    const panel = panelFor(form, entry);
    panels.set(form, panel);
    Element.prototype.after.call(form, panel);
  }
}

// Instant navigation brings other forms.
new MutationObserver(look).observe(document, { childList: true, subtree: true });
look();
