// Registers a form through `registerTool`, for as long as it is in the page.

import { isCalled } from "../agents/signals.js";

/** @typedef {{name: string, inputSchema: import("../core/arguments.js").Schema}} Tool */
/** @typedef {{tools: Tool[], words: string}} List what injection wrote for a page. `words` names a module */

/**
 * @param {HTMLFormElement} form
 * @param {List[]} lists
 * @param {() => Promise<import("../agents/calls.js").Attendant>} attendantOf
 * @param {(name: string) => Promise<any>} load
 */
export default async function register(form, lists, attendantOf, load) {
  const isOwn = (/** @type {Tool} */ { name }) => name === form.getAttribute("toolname");
  /** Under instant navigation, a theme's form may keep the first page's script, and so its list of tools. */
  const listOfThisPage = async () =>
    load(`../tools/${/data-webmcp-tools="?(\w+)/.exec(await (await fetch(location.href)).text())?.[1]}`);
  /** @type {List | undefined} */
  const list = lists.findLast(({ tools }) => tools.some(isOwn)) ?? (await listOfThisPage().catch(() => {}));
  const tool = list?.tools.find(isOwn);
  // Changing over would cancel a call that is under way.
  while (isCalled(form)) await new Promise((resolve) => setTimeout(resolve, 20));
  const namesakes = [
    ...document.querySelectorAll(
      `form[toolname="${tool?.name}"]:is([tooldescription],[data-webmcp-description])`,
    ),
  ];
  const context = document.modelContext;
  if (!tool || !context || namesakes[0] !== form) return;

  // Whoever can list tools may read forms too, and gives up the name only without this attribute.
  for (const namesake of context.getTools ? namesakes : []) {
    namesake.setAttribute("data-webmcp-description", namesake.getAttribute("tooldescription") ?? "");
    namesake.removeAttribute("tooldescription");
  }
  await null; // A polyfill notices that in a microtask.

  const leaving = new AbortController();
  const watcher = new MutationObserver(() => form.isConnected || leaving.abort());
  watcher.observe(document, { childList: true, subtree: true });
  leaving.signal.onabort = () => {
    watcher.disconnect();
    context.unregisterTool?.(tool.name); // As it was before registrations had signals.
  };

  /** @type {(input: unknown, options?: {signal?: AbortSignal}) => Promise<unknown>} */
  const execute = (input, options) =>
    Promise.all([load("imperative"), load(`../tools/${list?.words}`), attendantOf()]).then(
      ([take, words, attendant]) =>
        take(attendant, input, {
          schema: tool.inputSchema,
          words,
          signal: options?.signal,
          leaving: leaving.signal,
        }),
      (error) => `Error: ${error.message}`,
    );

  try {
    await context.registerTool({ ...tool, execute }, { signal: leaving.signal });
  } catch (error) {
    console.warn(`webmcp: ${tool.name} is not registered: ${Object(error).message}`);
  }
}
