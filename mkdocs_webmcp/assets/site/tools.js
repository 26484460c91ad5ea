// Registers the site's own tools. The script that answers them loads at the first call.

import { answerFor } from "../core/base/messages.js";
import { haveAgentsWaitFor } from "../page/agent.js";
import { importModule } from "../page/loading.js";
import { learn } from "../page/page.js";
import { currentSite } from "./files.js";

/** @type {(toolName: string, input: unknown) => Promise<string>} */
async function execute(toolName, input) {
  const { status, text } = await importModule(new URL("site-answers.js", import.meta.url).href)
    .then(({ answerSiteTool }) => answerSiteTool(toolName, input, currentSite()))
    .catch(answerFor);
  const type = `webmcp:site-tool-${status === "ok" ? "result" : "error"}`;
  document.dispatchEvent(new CustomEvent(type, { bubbles: true, detail: { toolName } }));
  return text;
}

export function registerSiteTools() {
  const script = document.querySelector("[data-webmcp-site-tools]");
  /** @type {{tools: Omit<WebMCP.ModelContextTool, "execute">[]}} */
  const { tools } = JSON.parse(script?.getAttribute("data-webmcp-site-tools") ?? "");
  // A page without forms has no words of its own for a failed load.
  learn({ notLoaded: "the tool's script did not load in time; try again", ...window.mkdocsWebmcpWords });

  const context = document.modelContext;
  if (!context) return;
  for (const tool of tools) {
    // If a form has the same name, the manifest lists the form.
    const namesake = `form:is([toolname="${tool.name}"][tooldescription],[data-webmcp-name="${tool.name}"])`;
    if (document.querySelector(namesake)) continue;
    const registration = context.registerTool({
      ...tool,
      annotations: { readOnlyHint: true },
      execute: (/** @type {object} */ input) => execute(tool.name, input),
    });
    // The browser refuses under `Permissions-Policy: tools=()`, or if a script has taken the name.
    registration?.catch((error) => console.warn(`webmcp: ${tool.name} is not registered: ${error.message}`));
    haveAgentsWaitFor(context, registration);
  }
}
