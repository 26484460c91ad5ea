// Bundles each file of assets/entries/ into assets/dist/, which is what sites get.

import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { relative } from "node:path";
import { build } from "esbuild";
import { minify } from "terser";

const ASSETS = `${import.meta.dirname}/mkdocs_webmcp/assets`;
/** What agent.js and widget.js take from the runtime, by module, so that a page has one copy of it. */
const SHARED = {
  "core/answer.js": ["answerFor"],
  "core/messages.js": ["failure", "refusal"],
  "form/controls.js": [
    "controlsOf",
    "editableIn",
    "entriesIn",
    "entriesOf",
    "isTicked",
    "same",
    "setEntries",
  ],
  "form/page.js": ["element", "nextTask", "say"],
  "form/state.js": ["autosubmits", "conclude", "emit", "is", "show", "stateOf", "statusLine"],
  "form/submission.js": ["Submission"],
  "agents/focus.js": ["returnFocus"],
  "agents/signals.js": ["isCalled", "onAgent"],
};
/** The runtime exports each under one letter. */
const letterOf = (name) => String.fromCharCode(97 + Object.values(SHARED).flat().indexOf(name));

/** Members of our own classes that no page, spec or stored draft names. Short names save 3% of the runtime. */
const OWN_MEMBERS = `abandon aborter actions announce annotate cancelled claim commit confirmed connect cover current
  defaults deliver draft drawNotes edited evaluate finish forAgent fresh hasEffect importModule isCurrent
  isReadyToGo isResubmitting isSending nextTask objection onDraw onEdit outcome outlastsReset pending perform
  prepare preview proceed redraw refresh refuse release resubmit retrying secrets session settle showProblems
  submitted urlOf vetoes wasReset warning dataFile isFacts judge tell vet accept clean draw kept missed nodes over passed say states turn`;
let mangleCache = {};

const runtime = [
  'export * from "./entries/runtime.js";',
  ...Object.entries(SHARED).map(
    ([path, names]) => `export { ${names.map((name) => `${name} as ${letterOf(name)}`)} } from "./${path}";`,
  ),
].join("");

/** @type {import("esbuild").Plugin} */
const fromRuntime = {
  name: "from-runtime",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\.\/runtime\.js$/ }, ({ path }) => ({ path, external: true }));
    onLoad({ filter: /\.js$/ }, ({ path }) => {
      const names = SHARED[relative(ASSETS, path).replaceAll("\\", "/")];
      const renamed = names?.map((name) => `${letterOf(name)} as ${name}`);
      return names && { contents: `export { ${renamed} } from "./runtime.js";` };
    });
  },
};

rmSync(`${ASSETS}/dist`, { recursive: true, force: true });
mkdirSync(`${ASSETS}/dist`);
for (const name of readdirSync(`${ASSETS}/entries`)) {
  const built = await build({
    ...(name === "runtime.js"
      ? { stdin: { contents: runtime, resolveDir: ASSETS } }
      : { entryPoints: [`${ASSETS}/entries/${name}`] }),
    write: false,
    bundle: true,
    format: "esm",
    minify: true,
    mangleProps: new RegExp(`^(${OWN_MEMBERS.split(/\s+/).join("|")})$`),
    mangleCache,
    plugins: ["agent.js", "widget.js"].includes(name) ? [fromRuntime] : [],
  });
  const [{ text }] = built.outputFiles;
  ({ mangleCache } = built);
  // Terser saves another 4%. The inline script must keep its bytes, whose hash is in sites' policies.
  const staysAsItIs = name === "early.js" || name.endsWith(".css");
  const smaller = staysAsItIs
    ? {}
    : await minify(text, { module: true, ecma: 2022, compress: { passes: 3, pure_getters: true } });
  writeFileSync(`${ASSETS}/dist/${name}`, smaller.code ?? text);
}
