// Registers the site's own tools. Their work is in modules that load on the first call.

import { answerFor } from "../core/answer.js";
import { load } from "../form/loading.js";
import { learn } from "../form/page.js";

const script = document.querySelector("[data-webmcp-site-tools]");
/** @type {{tools: {name: string}[]}} */
const { tools } = JSON.parse(script?.getAttribute("data-webmcp-site-tools") ?? "");
const root = new URL("../../../", import.meta.url).href;
const PATIENCE = 30_000;
learn({ notLoaded: "the tool's script did not load in time; try again", ...window.mkdocsWebmcpWords });

/** @type {Omit<import("../core/types.js").Site, "language">} */
const site = {
  root,
  memory: new Map(),
  resolve: (url, base) => (URL.canParse(url, base) ? new URL(url, base).href : undefined),
  async read(path) {
    const response = await fetch(root + path, { mode: "same-origin", signal: AbortSignal.timeout(PATIENCE) });
    // Some hosts answer with a page of their own for whatever is missing.
    const isPage = /html/.test(response.headers.get("Content-Type") ?? "");
    if (response.status >= 500) throw new Error(`the site answered HTTP ${response.status}; try again`);
    return response.ok && !isPage && response.url.startsWith(root) ? response.text() : undefined;
  },
};

/** @type {(toolName: string, input: unknown) => Promise<string>} */
async function execute(toolName, input) {
  let type = "result";
  const text = await load(toolName === "read_page" ? "read-page" : "search")
    .then((script) => script[toolName](Object(input), { ...site, language: document.documentElement.lang }))
    .catch((error) => {
      type = "error";
      return answerFor(error).text;
    });
  document.dispatchEvent(
    new CustomEvent(`webmcp:site-tool-${type}`, { bubbles: true, detail: { toolName } }),
  );
  return text;
}

for (const tool of tools) {
  // Of a form and a site tool with one name, the form is what the manifest lists.
  if (document.querySelector(`form[toolname="${tool.name}"][tooldescription]`)) continue;
  const registration = document.modelContext?.registerTool({
    ...tool,
    annotations: { readOnlyHint: true },
    execute: (/** @type {object} */ input) => execute(tool.name, input),
  });
  // The browser refuses under `Permissions-Policy: tools=()`, or if a script has taken the name.
  registration?.catch((error) => console.warn(`webmcp: ${tool.name} is not registered: ${error.message}`));
}
