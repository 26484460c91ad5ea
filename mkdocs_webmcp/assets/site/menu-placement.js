// Keeps one page menu by the title, as instant navigation replaces the page.

import { createMenu } from "./menu.js";

const MARKER = "data-webmcp-page-menu";
const CONTENT = ["article.md-content__inner", "[role=main]", "main", "article", "body"];
/** Zensical's "Copy as Markdown". */
const THEMES_COPY_BUTTON = "[data-md-copy-url]";

const currentScript = () => document.querySelector(`script[${MARKER}]`);

/**
 * The Markdown copy of the page at this address, for a router that leaves the head as it was.
 * @param {string} firstCopy shows whether the site's pages are folders or files
 */
function copyAtLocation(firstCopy) {
  const { origin, pathname } = location;
  if (/\.html?$/.test(pathname)) return `${origin}${pathname.replace(/\.html$/, "")}.md`;
  if (pathname.endsWith("/")) return `${origin}${pathname}index.md`;
  return origin + pathname + (firstCopy.endsWith("index.md") ? "/index.md" : ".md");
}

export function keepMenuOnPage() {
  const first = { script: currentScript(), pathname: location.pathname };
  /** @type {{script: Element | null, pathname: string, menu?: ReturnType<typeof createMenu>} | undefined} */
  let shown;

  function update() {
    const script = currentScript();
    const { pathname } = location;
    const isGone = shown?.menu?.element.isConnected === false;
    if (shown?.script === script && shown.pathname === pathname && !isGone) return;
    shown?.menu?.remove();
    shown = { script, pathname };

    /** @type {import("./menu.js").Settings} */
    const settings = JSON.parse(script?.getAttribute(MARKER) ?? "{}");
    const content = CONTENT.map((selector) => document.querySelector(selector)).find(Boolean);
    if (!settings.copy || !content) return;
    if (script === first.script && pathname !== first.pathname) settings.copy = copyAtLocation(settings.copy);
    shown.menu = createMenu(settings, !document.querySelector(THEMES_COPY_BUTTON));
    const title = content.querySelector("h1");
    if (title?.getClientRects().length && !title.closest("a")) title.before(shown.menu.element);
    else content.prepend(shown.menu.element);
  }

  update();
  new MutationObserver(update).observe(document.documentElement, { childList: true, subtree: true });
}
