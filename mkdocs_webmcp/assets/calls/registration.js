// Registers a form through `registerTool`, for as long as it is in the page.

import { haveAgentsWaitFor, isCalled, nameOf, readsForms } from "../page/agent.js";
import { is } from "../page/controls.js";
import { execute } from "./imperative.js";

/** @import {Watched} from "./watch.js" */
/** @typedef {{name: string, description: string, inputSchema: import("../core/fields/arguments.js").Schema}} Tool */

/** @type {WeakSet<HTMLFormElement>} */
const begun = new WeakSet();

/** @type {(form: HTMLFormElement) => boolean} Whether the browser itself makes a tool of this form's attributes. */
export const isReadByBrowser = (form) => form.hasAttribute("tooldescription") && readsForms();

/** @type {WeakMap<Element, Tool[]>} By script, the tools that it lists. A page may have hundreds. */
const listed = new WeakMap();

/** @type {(script: HTMLScriptElement) => Tool[]} */
function toolsListedBy(script) {
  const tools = listed.get(script) ?? JSON.parse(script.getAttribute("data-webmcp-tools") ?? "[]");
  listed.set(script, tools);
  return tools;
}

/** @type {(page: Document, form: HTMLFormElement) => Tool | undefined} The form's tool, as the build has listed it in the page. */
const toolIn = (page, form) =>
  [...page.scripts].flatMap(toolsListedBy).findLast(({ name }) => name === nameOf(form));

/** @type {(form: HTMLFormElement) => Promise<Tool | undefined>} */
async function toolOf(form) {
  // Under instant navigation, a theme's form may keep the first page's script, and so its list of tools.
  const fetchPage = async () =>
    new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  return toolIn(document, form) ?? toolIn(await fetchPage().catch(() => document), form);
}

/** @type {(form: HTMLFormElement, toolFormOf: () => Watched) => void} Lets the page itself make a call, as the inspector does. */
export function offerCalls(form, toolFormOf) {
  /** @type {(input: unknown, options?: {signal?: AbortSignal}) => Promise<unknown>} */
  const call = async (input, options) =>
    execute(toolFormOf(), (await toolOf(form))?.inputSchema ?? { properties: {} }, input, options?.signal);
  Reflect.set(form, Symbol.for("webmcp"), call);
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

/** @type {Map<HTMLFormElement, AbortController>} Each withdraws a form's tool, once that form has left the page. */
const registered = new Map();
const watcher = new MutationObserver(() => {
  for (const [form, leaving] of registered) {
    if (form.isConnected) continue;
    registered.delete(form);
    leaving.abort();
  }
});

/** @type {(context: WebMCP.ModelContext, ...registration: Parameters<typeof registerForm>) => Promise<void>} */
async function changeOver(context, form, toolFormOf, dropsName) {
  const tool = await toolOf(form);
  // Changing over would cancel a call that is under way.
  while (isCalled(form)) await new Promise((resolve) => setTimeout(resolve, 20));
  // A query would pass the whole page for each form, whereas the browser keeps a live collection.
  const namesakes = [...document.forms].filter(
    (one) => nameOf(one) === tool?.name && is(one, "[tooldescription],[data-webmcp-description]"),
  );
  if (!tool || namesakes[0] !== form) return;

  // A browser that can list tools may read forms too. It gives up the name only once this attribute is gone.
  for (const namesake of "getTools" in context ? namesakes : []) {
    namesake.setAttribute(
      "data-webmcp-description",
      namesake.getAttribute("tooldescription") ?? tool.description,
    );
    if (namesake === form && dropsName) dropNameAndDescription(form);
    else namesake.removeAttribute("tooldescription");
  }
  await null; // A polyfill notices that in a microtask.

  const leaving = new AbortController();
  registered.set(form, leaving);
  watcher.observe(document, { childList: true, subtree: true });
  /** @type {(input: unknown, options?: {signal?: AbortSignal}) => Promise<unknown>} */
  const call = (input, options) => execute(toolFormOf(), tool.inputSchema, input, options?.signal);
  await context.registerTool({ ...tool, execute: call }, { signal: leaving.signal });
}

/** @param {Watched} toolForm */
export const register = (toolForm) => registerForm(toolForm.form, () => toolForm, toolForm.dropsName);

/**
 * @param {HTMLFormElement} form
 * @param {() => Watched} toolFormOf is asked at each call, so the form need not have started before
 * @param {boolean} [dropsName] whether the form loses `toolname`
 */
export async function registerForm(form, toolFormOf, dropsName) {
  if (begun.has(form)) return;
  begun.add(form);
  // A polyfill may come later than we do.
  if (!document.modelContext) await new Promise((resolve) => addEventListener("load", resolve));
  if (!document.modelContext) return;
  form.setAttribute("data-webmcp-registering", "");
  const registration = changeOver(document.modelContext, form, toolFormOf, dropsName).catch(({ message }) =>
    console.warn(`webmcp: ${nameOf(form)} is not registered: ${message}`),
  );
  haveAgentsWaitFor(document.modelContext, registration);
  await registration;
  form.removeAttribute("data-webmcp-registering");
}
