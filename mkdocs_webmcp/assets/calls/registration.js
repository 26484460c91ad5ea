// Registers a form through `registerTool`, for as long as it is in the page.

import { haveAgentsWaitFor, isCalled, nameOf, readsForms } from "../page/agent.js";
import { execute } from "./imperative.js";

/** @import {Watched} from "./watch.js" */
/** @typedef {{name: string, description: string, inputSchema: import("../core/fields/arguments.js").Schema}} Tool */

/** @type {WeakSet<HTMLFormElement>} */
const begun = new WeakSet();

/** @type {(form: HTMLFormElement) => boolean} Whether the browser itself makes a tool of this form's attributes. */
export const isReadByBrowser = (form) => form.hasAttribute("tooldescription") && readsForms();

/** @type {(page: Document, form: HTMLFormElement) => Tool | undefined} The form's tool, as the build has listed it in the page. */
const toolIn = (page, form) =>
  [...page.querySelectorAll("[data-webmcp-tools]")]
    .flatMap((script) => JSON.parse(`${script.getAttribute("data-webmcp-tools")}`))
    .findLast(({ name }) => name === nameOf(form));

/** @type {(form: HTMLFormElement) => Promise<Tool | undefined>} */
async function toolOf(form) {
  // Under instant navigation, a theme's form may keep the first page's script, and so its list of tools.
  const fetchPage = async () =>
    new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  return toolIn(document, form) ?? toolIn(await fetchPage().catch(() => document), form);
}

/**
 * Lets the page itself make a call, as the inspector does.
 * @param {Watched} toolForm
 */
export function offerCalls(toolForm) {
  /** @type {(input: unknown, options?: {signal?: AbortSignal}) => Promise<unknown>} */
  const call = async (input, options) =>
    execute(
      toolForm,
      (await toolOf(toolForm.form))?.inputSchema ?? { properties: {} },
      input,
      options?.signal,
    );
  Reflect.set(toolForm.form, Symbol.for("webmcp"), call);
}

/**
 * DevTools and Lighthouse report a form that has only one of the two, even for a moment, unless it is out of the page.
 * @param {HTMLFormElement} form
 */
function dropNameAndDescription(form) {
  const place = new Comment();
  // Leaving the page would cost the person their focus, and a half-typed value.
  if (document.activeElement?.closest("form") !== form) Element.prototype.replaceWith.call(form, place);
  form.removeAttribute("tooldescription");
  form.removeAttribute("toolname");
  place.replaceWith(form); // Does nothing if the form has stayed.
}

/** @type {(toolForm: Watched, context: WebMCP.ModelContext) => Promise<void>} */
async function changeOver(toolForm, context) {
  const { form } = toolForm;
  const tool = await toolOf(form);
  // Changing over would cancel a call that is under way.
  while (isCalled(form)) await new Promise((resolve) => setTimeout(resolve, 20));
  const namesakes = [
    ...document.querySelectorAll("form:is([tooldescription],[data-webmcp-description])"),
  ].filter((one) => nameOf(one) === tool?.name);
  if (!tool || namesakes[0] !== form) return;

  // A browser that can list tools may read forms too. It gives up the name only once this attribute is gone.
  for (const namesake of "getTools" in context ? namesakes : []) {
    namesake.setAttribute(
      "data-webmcp-description",
      namesake.getAttribute("tooldescription") ?? tool.description,
    );
    if (namesake === form && toolForm.dropsName) dropNameAndDescription(form);
    else namesake.removeAttribute("tooldescription");
  }
  await null; // A polyfill notices that in a microtask.

  const leaving = new AbortController();
  const watcher = new MutationObserver(() => {
    if (form.isConnected) return;
    watcher.disconnect();
    leaving.abort();
  });
  watcher.observe(document, { childList: true, subtree: true });
  /** @type {(input: unknown, options?: {signal?: AbortSignal}) => Promise<unknown>} */
  const call = (input, options) => execute(toolForm, tool.inputSchema, input, options?.signal);
  await context.registerTool({ ...tool, execute: call }, { signal: leaving.signal });
}

/** @param {Watched} toolForm */
export async function register(toolForm) {
  const { form } = toolForm;
  if (begun.has(form)) return;
  begun.add(form);
  // A polyfill may come later than we do.
  if (!document.modelContext) await new Promise((resolve) => addEventListener("load", resolve));
  if (!document.modelContext) return;
  form.setAttribute("data-webmcp-registering", "");
  const registration = changeOver(toolForm, document.modelContext).catch(({ message }) =>
    console.warn(`webmcp: ${nameOf(form)} is not registered: ${message}`),
  );
  haveAgentsWaitFor(document.modelContext, registration);
  await registration;
  form.removeAttribute("data-webmcp-registering");
}
