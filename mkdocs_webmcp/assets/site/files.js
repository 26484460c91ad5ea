// The site, as its own tools read it from a page.

const PATIENCE = 30_000;

/** This script is in `assets/webmcp/HASH/`. */
const root = new URL("../../../", import.meta.url).href;
const memory = new Map();

/** @param {string} path */
async function read(path) {
  // This file names the rest of the search index, and a cached copy may name files that are gone.
  // Revalidating is not enough, since two deployments may have the same `Last-Modified`.
  const cache = path.endsWith("/search/pages.json") ? "no-store" : "default";
  const signal = AbortSignal.timeout(PATIENCE);
  const response = await fetch(root + path, { mode: "same-origin", cache, signal });
  // Some hosts answer with a page of their own for whatever is missing.
  const isPage = /html/.test(response.headers.get("Content-Type") ?? "");
  if (response.status >= 500) throw new Error(`the site answered HTTP ${response.status}; try again`);
  return response.ok && !isPage && response.url.startsWith(root) ? response.text() : undefined;
}

/** @returns {import("../core/types.js").Site} */
export const currentSite = () => ({
  root,
  memory,
  read,
  page: location.origin + location.pathname,
  language: document.documentElement.lang,
  resolve: (url, base) => (URL.canParse(url, base) ? new URL(url, base).href : undefined),
});
