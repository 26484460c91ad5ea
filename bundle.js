// Bundles each file of assets/entries/ into assets/dist/, which is what sites get.

import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { build } from "esbuild";
import { minify } from "terser";

const ASSETS = `${import.meta.dirname}/mkdocs_webmcp/assets`;
/** The modules that agent.js takes from the runtime, so that a page has one copy of their state. */
const SHARED = [
  "core/answer.js",
  "form/controls.js",
  "form/page.js",
  "form/state.js",
  "form/submission.js",
  "agents/focus.js",
  "agents/signals.js",
  "entries/runtime.js",
];

/** Members of our own classes that no page, spec or stored draft names. Short names save 3% of the runtime. */
const OWN_MEMBERS = `abandon aborter actions announce annotate cancelled claim commit confirmed connect cover current
  defaults deliver draft drawNotes edited evaluate finish forAgent fresh hasEffect importModule isCurrent
  isReadyToGo isResubmitting isSending nextTask objection onDraw onEdit outcome outlastsReset pending perform
  prepare preview proceed redraw refresh refuse release resubmit retrying secrets session settle showProblems
  submitted urlOf vetoes wasReset warning`;
let mangleCache = {};

/** @type {import("esbuild").Plugin} */
const fromRuntime = {
  name: "from-runtime",
  setup({ onResolve }) {
    onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
      const name = relative(ASSETS, `${resolveDir}/${path}`).replaceAll("\\", "/");
      return SHARED.includes(name) ? { path: "./runtime.js", external: true } : undefined;
    });
  },
};

rmSync(`${ASSETS}/dist`, { recursive: true, force: true });
mkdirSync(`${ASSETS}/dist`);
for (const name of readdirSync(`${ASSETS}/entries`)) {
  const built = await build({
    entryPoints: [`${ASSETS}/entries/${name}`],
    write: false,
    bundle: true,
    format: "esm",
    minify: true,
    mangleProps: new RegExp(`^(${OWN_MEMBERS.split(/\s+/).join("|")})$`),
    mangleCache,
    plugins: name === "agent.js" ? [fromRuntime] : [],
  });
  const [{ text }] = built.outputFiles;
  ({ mangleCache } = built);
  // Terser saves another 4%. The inline script must keep its bytes, whose hash is in sites' policies.
  const staysAsItIs = name === "early.js" || name.endsWith(".css");
  const smaller = staysAsItIs
    ? {}
    : await minify(text, { module: true, ecma: 2022, compress: { passes: 3 } });
  writeFileSync(`${ASSETS}/dist/${name}`, smaller.code ?? text);
}
