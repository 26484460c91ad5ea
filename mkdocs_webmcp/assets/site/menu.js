// The page menu: a button that copies the page, and a list of other ways to hand it to an assistant.

import { blocksOf, copyOf, markdownOf } from "../core/site/markdown.js";
import { copy, Overtaken } from "./clipboard.js";
import { currentSite } from "./files.js";

/**
 * @typedef {{name: string, url: string, command: string}} Server
 * @typedef {{copy: string, words: Record<string, string>, server?: Server}} Settings
 */

const CONFIRMATION_TIME = 2500;

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** @type {(label: string, href: string) => HTMLElement} */
const webLink = (label, href) => element("a", { href, target: "_blank", rel: "noreferrer" }, label);

/** @type {(words: Settings["words"], url: string) => HTMLElement[]} */
function pageLinks(words, url) {
  const prompt = encodeURIComponent(words.menuPrompt.replace("{url}", () => url));
  return [
    webLink(words.menuView, url),
    webLink(words.menuOpenIn.replace("{name}", "ChatGPT"), `https://chatgpt.com/?q=${prompt}`),
    webLink(words.menuOpenIn.replace("{name}", "Claude"), `https://claude.ai/new?q=${prompt}`),
  ];
}

/** @type {(words: Settings["words"], server: Server) => HTMLElement[]} */
function editorLinks(words, server) {
  const { name } = server;
  const { href: url } = new URL(server.url); // Now ASCII, which btoa needs.
  const config = encodeURIComponent(btoa(JSON.stringify({ url })));
  return Object.entries({
    Cursor: `cursor://anysphere.cursor-deeplink/mcp/install?name=${name}&config=${config}`,
    "VS Code": `vscode:mcp/install?${encodeURIComponent(JSON.stringify({ name, type: "http", url }))}`,
  }).map(([editor, href]) => element("a", { href }, words.menuAddTo.replace("{name}", editor)));
}

/**
 * @param {Settings} settings
 * @param {boolean} hasCopyButton
 */
export function createMenu({ copy: path, words, server }, hasCopyButton) {
  const site = currentSite();
  const url = new URL(path, site.root).href;
  const status = element("div", { class: "webmcp-menu-status", role: "status" });
  const list = element("ul", { class: "webmcp-menu-list", id: "webmcp-menu-list", hidden: "" });
  const toggle = element(
    "button",
    { type: "button", class: "webmcp-menu-toggle", "aria-expanded": "false", "aria-controls": list.id },
    element("span", {}, words.menuMore),
  );
  let presses = 0;
  let timer = 0;

  /** @param {string} text */
  function tell(text) {
    clearTimeout(timer);
    status.textContent = text;
  }

  /** @param {boolean} isOpen */
  function setOpen(isOpen) {
    if (!isOpen && list.contains(document.activeElement)) toggle.focus();
    list.hidden = !isOpen;
    toggle.setAttribute("aria-expanded", `${isOpen}`);
    tell("");
  }

  /** @type {(label: string, getText: () => Promise<string>, ifRefused: string) => HTMLElement} */
  function copyButton(label, getText, ifRefused) {
    const button = element("button", { type: "button", class: "webmcp-menu-copy" }, label);
    button.addEventListener("click", async () => {
      const press = ++presses;
      const text = getText();
      setOpen(false);
      tell(words.menuCopying);
      const outcome = await copy(text).then(
        () => words.menuCopied,
        (error) =>
          error instanceof Overtaken
            ? words.menuOvertaken
            : text.then(() => ifRefused).catch(() => words.menuNotLoaded),
      );
      if (press !== presses) return; // A browser may refuse a write because a newer one has begun.
      tell(outcome);
      if (outcome === words.menuCopied) timer = setTimeout(() => tell(""), CONFIRMATION_TIME);
    });
    return button;
  }

  /** @type {(label: string, text: string) => HTMLElement} */
  const textButton = (label, text) => copyButton(label, async () => text, `${words.menuCopyByHand} ${text}`);

  const items = pageLinks(words, url);
  if (server) {
    items.push(
      ...editorLinks(words, server),
      textButton(words.menuCopyCommand, server.command),
      textButton(words.menuCopyServer, server.url),
    );
  }
  list.append(...items.map((item) => element("li", {}, item)));

  const menu = element("div", { class: "webmcp-menu", "data-search-exclude": "" }, toggle, list, status);
  if (hasCopyButton) {
    menu.prepend(copyButton(words.menuCopy, () => markdownToCopy(site, url), words.menuRefused));
  }

  toggle.addEventListener("click", () => setOpen(Boolean(list.hidden)));
  list.addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && setOpen(false));

  const listening = new AbortController();
  const { signal } = listening;
  const closeIfOutside = (/** @type {Event} */ event) =>
    event.composedPath().includes(menu) || setOpen(false);
  document.addEventListener("pointerdown", closeIfOutside, { signal });
  // Safari focuses the nearest focusable ancestor in place of a button that is pressed.
  const isAroundMenu = (/** @type {Event} */ { target }) => target instanceof Node && target.contains(menu);
  document.addEventListener("focusin", (event) => isAroundMenu(event) || closeIfOutside(event), { signal });
  // On the document, since Safari does not focus a button that is clicked.
  document.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false), { signal });

  return {
    element: menu,
    remove() {
      listening.abort();
      menu.remove();
    },
  };
}

// A page's Markdown copy, made to stand alone in a chat.

/**
 * Links become absolute, and the closing comment is left out.
 * @type {(site: import("../core/types.js").Site, url: string) => Promise<string>}
 */
async function markdownToCopy(site, url) {
  const file = await site.read(url.slice(site.root.length));
  if (file === undefined) throw new Error(`there is no Markdown at ${url}`);
  const blocks = blocksOf(copyOf(file).lines, 0, (link) => site.resolve(link, url));
  return `${markdownOf(blocks)}\n`;
}
