// The "Try as an agent" panel. Its shadow root keeps it apart from the theme's styles.

import { element } from "../page/page.js";
import { read, write } from "../page/storage.js";

/**
 * @typedef {object} Entry what `audit/inspector.py` writes for a tool
 * @property {{name: string, description: string, inputSchema: object}} tool
 * @property {object} firstArguments
 * @property {string[]} findings
 */

const STYLE = `
:host { display: block; margin: 0.5em 0 1.5em; font-size: 0.875em; }
details { padding: 0.4em 0.8em; border: 1px dashed #888; border-radius: 0.3em; }
summary { cursor: pointer; }
details details { padding: 0; border: 0; }
p, ul, label, details details { display: block; margin: 0.6em 0; }
pre, textarea {
  box-sizing: border-box; width: 100%; margin: 0.3em 0; padding: 0.5em; border: 0; border-radius: 0.2em;
  background: #8882; color: inherit; font: 0.95em/1.4 ui-monospace, monospace;
  white-space: pre-wrap; overflow-wrap: anywhere;
}
.warning { display: inline-block; margin-top: 0.3em; }
pre:empty { padding: 0; }
textarea { border: 1px solid #888; resize: vertical; }
button {
  margin-inline-end: 0.5em; padding: 0.3em 1em; border: 1px solid #888; border-radius: 0.2em;
  background: none; color: inherit; font: inherit; cursor: pointer;
}
@media print { :host { display: none; } }`;

/** @type {(value: unknown) => string} */
const laidOut = (value) => JSON.stringify(value, null, 2);

/**
 * @param {HTMLFormElement} form
 * @param {Entry} entry
 * @param {string} key under which each answered call is kept
 * @param {import("./panel.js").LastCall} [lastCall]
 * @returns {Node[]}
 */
function caller(form, entry, key, lastCall) {
  const value = lastCall?.input ?? laidOut(entry.firstArguments);
  const input = element("textarea", { value, rows: value.split("\n").length + 1, spellcheck: false });
  const caption = element(
    "div",
    {},
    lastCall ? "The answer to your last call, before this page opened:" : "",
  );
  const answer = element("pre", { role: "status", ariaLabel: "The agent's answer" }, lastCall?.answer ?? "");
  const start = element("button", {}, "Call");
  const cancel = element("button", { hidden: true }, "Cancel the call");
  /** @type {AbortController | undefined} */
  let open;

  start.onclick = async ({ detail: clicks }) => {
    // Like an agent's, a new call replaces one that waits for review. One that is being sent is left alone.
    if (clicks > 1 || (open && form.getAttribute("data-webmcp-state") !== "review")) return;
    caption.textContent = "";
    keepLastCall(key, undefined);
    const typed = input.value;
    let given;
    try {
      given = JSON.parse(typed.trim() || "{}");
    } catch (error) {
      answer.textContent = `The arguments are not JSON: ${Object(error).message}`;
      return;
    }
    open?.abort();
    const thisCall = new AbortController();
    open = thisCall;
    cancel.hidden = false;
    const waits = !form.hasAttribute("toolautosubmit");
    answer.textContent = waits ? "Waiting for you to check the form and press its button…" : "Calling…";
    if (waits) start.blur(); // The form takes the focus for a review only if nothing else has it.
    const text = await call(form, given, thisCall.signal).catch((error) => error.message);
    if (open !== thisCall) return;
    answer.textContent = text;
    keepLastCall(key, { input: typed, answer: text });
    open = undefined;
    if (cancel.matches(":focus")) start.focus();
    cancel.hidden = true;
  };
  cancel.onclick = () => open?.abort();
  return [
    element("label", {}, "Arguments", input),
    element(
      "p",
      {},
      start,
      cancel,
      element(
        "span",
        { className: "warning" },
        "The call is real: a form that sends something will send it.",
      ),
    ),
    caption,
    answer,
  ];
}

/** @type {(form: HTMLFormElement, entry: Entry) => HTMLElement} */
export function panelFor(form, entry) {
  const { tool, findings } = entry;
  const count = findings.length ? ` (audit findings: ${findings.length})` : "";
  const schema = element("pre", {}, laidOut(tool.inputSchema));
  const key = keyOfLastCall(tool.name);
  const lastCall = takeLastCall(key);
  const panel = element(
    "details",
    { lang: "en", dir: "ltr", open: Boolean(lastCall) || wasOpenBeforeReload(key) },
    element("summary", {}, `Try as an agent${count}`),
    element("p", {}, element("strong", {}, tool.name), `: ${tool.description}`),
    element("details", {}, element("summary", {}, "Input schema"), schema),
    findings.length ? element("ul", {}, ...findings.map((text) => element("li", {}, text))) : "",
    ...caller(form, entry, key, lastCall),
  );
  keepOpenState(key, panel);
  const host = element("div", { className: "webmcp-inspector" });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  Object.assign(host.attachShadow({ mode: "open" }), { adoptedStyleSheets: [sheet] }).append(panel);
  // A theme cannot see the textarea in the shadow root, and would treat typing as its keyboard shortcuts.
  host.addEventListener("keydown", (event) => event.stopPropagation());
  return host;
}

// Makes an agent's call to a form's tool, in any browser.

/** @type {(form: HTMLFormElement, input: unknown, signal: AbortSignal) => Promise<string>} */
export async function call(form, input, signal) {
  const callAsAgent = Reflect.get(form, Symbol.for("webmcp"));
  if (!callAsAgent) throw new Error("The form's scripts have not loaded.");
  const answer = await callAsAgent(input, { signal });
  return typeof answer === "string" ? answer : JSON.stringify(answer);
}

// Keeps a panel's last call, since a form that opens a page takes the panel away as soon as it answers.

/** @typedef {{input: string, answer: string}} LastCall */

/** @type {(toolName: string) => string} The query is left out, because a form may open its own page with one. */
const keyOfLastCall = (toolName) => `webmcp-inspector:${location.pathname}:${toolName}`;

/** @type {(key: string, lastCall: LastCall | undefined) => void} */
const keepLastCall = write;

/**
 * Gives the call back once.
 * @type {(key: string) => LastCall | undefined}
 */
function takeLastCall(key) {
  const lastCall = read(key);
  write(key, undefined);
  // The server reloads the page after each edit, and the edited form may answer differently.
  return isReload() ? undefined : lastCall;
}

function isReload() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return visit?.type === "reload";
}

/** @type {(key: string) => boolean} */
const wasOpenBeforeReload = (key) => isReload() && !!read(`${key}:open`);

/** @type {(key: string, panel: HTMLDetailsElement) => void} */
function keepOpenState(key, panel) {
  const keep = () => write(`${key}:open`, panel.open || undefined);
  keep();
  panel.addEventListener("toggle", keep);
}
