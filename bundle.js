// Bundles each file of assets/entries/ into assets/dist/, which is what sites get.

import { readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";

const ASSETS = `${import.meta.dirname}/mkdocs_webmcp/assets`;

/** The oldest Safari with the APIs that `page/browser-support.js` lists. esbuild rewrites or refuses newer syntax. */
const USUAL = { target: "safari17.4" };
/** For the scripts that an older browser must still run: to submit a plain form, and to say that it is too old. */
const OLD = { target: "es2018", supported: { "dynamic-import": true } };

rmSync(`${ASSETS}/dist`, { recursive: true, force: true });
for (const entry of readdirSync(`${ASSETS}/entries`)) {
  await build({
    entryPoints: [`${ASSETS}/entries/${entry}`],
    outdir: `${ASSETS}/dist`,
    bundle: true,
    format: "esm",
    minify: true,
    ...(["early.js", "old-browser.js"].includes(entry) ? OLD : USUAL),
  });
}
