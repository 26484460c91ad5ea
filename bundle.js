// Bundles each file of assets/entries/ into assets/dist/, which is what sites get.

import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, resolve } from "node:path";
import { build } from "esbuild";

const ASSETS = `${import.meta.dirname}/mkdocs_webmcp/assets`;

/** The oldest Safari with the APIs that `page/browser-support.js` lists. esbuild rewrites or refuses newer syntax. */
const USUAL = { target: "safari17.4" };
/** For the scripts that an older browser must still run: to submit a plain form, and to say that it is too old. */
const OLD = { target: "es2018", supported: { "dynamic-import": true } };

/** @type {(entries: string[], options: import("esbuild").BuildOptions) => Promise<import("esbuild").BuildResult>} */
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

/**
 * Gives each feature its own copy of a module that the runtime lacks. In a file that only features shared, it could
 * not be loaded again after a failure: a browser remembers that, and only a feature's own script gets a new URL.
 * @type {(ofRuntime: Set<string>) => import("esbuild").Plugin}
 */
const ownCopies = (ofRuntime) => ({
  name: "own-copies",
  setup({ onLoad, onResolve }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir, importer, pluginData }) => {
      const file = resolve(resolveDir, path);
      if (kind === "entry-point" || ofRuntime.has(file)) return undefined;
      const entry = pluginData ?? basename(importer);
      return { path: file, suffix: `?${entry}`, pluginData: entry };
    });
    onLoad({ filter: /\.js$/ }, ({ path, pluginData }) => ({ contents: readFileSync(path), pluginData }));
  },
});

const entries = readdirSync(`${ASSETS}/entries`);
const runtime = entries.filter((entry) => entry === "runtime.js" || entry.startsWith("with-"));
const old = ["early.js", "old-browser.js"];
const classic = ["material-instant.js"];
const others = entries.filter((entry) => ![...runtime, ...old, ...classic].includes(entry));

rmSync(`${ASSETS}/dist`, { recursive: true, force: true });
const { metafile } = await bundle(["runtime.js"], { ...USUAL, metafile: true, write: false });
const ofRuntime = new Set(Object.keys(metafile?.inputs ?? {}).map((path) => resolve(ASSETS, path)));
// The runtime and its features import what they have in common, so that a page has each of those modules once.
await bundle(runtime, {
  ...USUAL,
  splitting: true,
  chunkNames: "shared-[hash]",
  plugins: [ownCopies(ofRuntime)],
});
await bundle(old, OLD);
await bundle(classic, { ...OLD, format: "iife" });
await bundle(others, USUAL);
