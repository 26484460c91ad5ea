// Bundles each file of assets/entries/ into assets/dist/, which is what sites get.

import { readdirSync, rmSync } from "node:fs";
import { build } from "esbuild";

const ASSETS = `${import.meta.dirname}/mkdocs_webmcp/assets`;

/** The oldest Safari with the APIs that `page/browser-support.js` lists. esbuild rewrites or refuses newer syntax. */
const USUAL = { target: "safari17.4" };
/** For the scripts that an older browser must still run: to submit a plain form, and to say that it is too old. */
const OLD = { target: "es2018", supported: { "dynamic-import": true } };

/** @type {(entries: string[], options: import("esbuild").BuildOptions) => Promise<unknown>} */
const bundle = (entries, options) =>
  build({
    absWorkingDir: ASSETS,
    entryPoints: entries.map((entry) => `entries/${entry}`),
    outdir: "dist",
    bundle: true,
    format: "esm",
    minify: true,
    ...options,
  });

const entries = readdirSync(`${ASSETS}/entries`);
const runtime = entries.filter((entry) => entry === "runtime.js" || entry.startsWith("with-"));
const old = ["early.js", "old-browser.js"];
const others = entries.filter((entry) => !runtime.includes(entry) && !old.includes(entry));

rmSync(`${ASSETS}/dist`, { recursive: true, force: true });
// The runtime and its features import what they have in common, so that a page has each module once.
await bundle(runtime, { ...USUAL, splitting: true, chunkNames: "shared-[hash]" });
await bundle(old, OLD);
await bundle(others, USUAL);
