// Registers the site's own tools. Their work is in modules that load on the first call.

import { load } from "../form/loading.js";

const script = document.querySelector("[data-webmcp-site-tools]");
/** @type {{index: string, tools: {name: string}[]}} */
const { index, tools } = JSON.parse(script?.getAttribute("data-webmcp-site-tools") ?? "");
const root = new URL("../../../", import.meta.url);

/** @type {(name: string, input: object) => Promise<string>} */
async function execute(name, input) {
  try {
    const functions = await load(name === "read_page" ? "read-page" : "search-index");
    return await functions[name](input ?? {}, root, index);
  } catch (error) {
    return `Error: ${error instanceof Error ? error.message : error}`;
  }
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
