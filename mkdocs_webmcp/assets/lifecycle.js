// Shows people, and tells scripts, what an agent is doing with any tool form.
// It only watches: a hand-written form's submission stays its author's.

/** @typedef {"active" | "review" | "busy" | "done" | "error"} State */

const context = document.modelContext;
/** Where `toolactivated` and `toolcancel` fire: older Chrome has them on the window. */
export const agentEvents = context && "ontoolactivated" in context ? context : window;

/** @type {Record<string, string>} */
const words = {};
/** The last submission of each form, whose answer alone may be shown. */
const submissions = new WeakMap();
/** Forms whose call has been announced, since with autosubmit `submit` comes before `toolactivated`. */
const announced = new WeakSet();

/**
 * One of the product's phrases, in the page's language.
 * @param {string} key
 * @param {Record<string, unknown>} [values]
 */
export function say(key, values = {}) {
  for (const script of document.querySelectorAll("[data-webmcp-words]")) {
    Object.assign(words, JSON.parse(script.getAttribute("data-webmcp-words") ?? ""));
  }
  return (words[key] ?? key).replace(/{(\w+)}/g, (_, name) => String(values[name]));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** @param {Element} form */
export const isGenerated = (form) => form.hasAttribute("data-webmcp-behavior");

/** @param {Element} form */
export const autosubmits = (form) => form.hasAttribute("toolautosubmit");

/**
 * Whether an agent's call is open. `:is()` forgives browsers that do not know the pseudo-class.
 * @param {Element} form
 */
export const isCalled = (form) => Element.prototype.matches.call(form, ":is(:tool-form-active)");

/** @param {Element} form */
export const isWaiting = (form) => isCalled(form) && !autosubmits(form);

/** @param {Event & {toolName?: string}} event */
export function formOf({ toolName = "" }) {
  const selector = `form[tooldescription][toolname="${CSS.escape(toolName)}"]`;
  return /** @type {HTMLFormElement | null} */ (document.querySelector(selector));
}

/**
 * Calls `found` once for each tool form, also those that instant navigation brings.
 * @param {(form: HTMLFormElement) => void} found
 */
export function watchForms(found) {
  const seen = new WeakSet();
  const look = () => {
    for (const form of document.forms) {
      if (form.hasAttribute("toolname") && !seen.has(form)) {
        seen.add(form);
        found(form);
      }
    }
  };
  new MutationObserver(look).observe(document, { childList: true, subtree: true });
  look();
}

/** @param {HTMLFormElement} form */
function statusLine(form) {
  const line = form.querySelector(".webmcp-status");
  return line ?? form.appendChild(element("div", { className: "webmcp-status", role: "status" }));
}

/**
 * @param {HTMLFormElement} form
 * @param {State | null} state
 */
export function show(form, state, text = state ? say(state) : "") {
  if (state) form.setAttribute("data-webmcp-state", state);
  else form.removeAttribute("data-webmcp-state");
  statusLine(form).textContent = text;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} type
 */
function emit(form, type, more = {}) {
  const detail = { toolName: form.getAttribute("toolname"), ...more };
  form.dispatchEvent(new CustomEvent(`webmcp:${type}`, { bubbles: true, detail }));
}

/** @param {HTMLFormElement} form */
export function activate(form) {
  submissions.delete(form);
  show(form, "active");
  emit(form, "activated");
}

/**
 * @param {HTMLFormElement} form
 * @param {boolean} failed
 * @param {unknown} answer
 * @param {string} [text] for the status line
 */
export function conclude(form, failed, answer, text) {
  show(form, failed ? "error" : "done", text);
  emit(form, failed ? "error" : "result", { [failed ? "error" : "result"]: answer });
}

/**
 * Opens the details and tabs around `node`. Outermost first, and with styles brought up to date:
 * Chromium loses a tab's change that is made within closed details.
 * @param {Element} node
 */
function reveal(node) {
  const parent = node.parentElement;
  if (!parent) return;
  reveal(parent);
  if (node instanceof HTMLDetailsElement) node.open = true;
  // PyMdown has two styles of tabs: all radios first, or each radio and label before its content.
  const radio = node.matches(".tabbed-block")
    ? parent.parentElement?.children[[...parent.children].indexOf(node)]
    : node.matches("label + .tabbed-content") && node.previousElementSibling?.previousElementSibling;
  if (radio instanceof HTMLInputElement && parent.checkVisibility()) radio.click();
}

/**
 * Brings a form that waits for the person into view.
 * @param {HTMLFormElement} form
 */
export function askForReview(form) {
  if (form.parentElement) reveal(form.parentElement);
  show(form, "review");
  form.scrollIntoView({ block: "nearest" });
}

/** @param {HTMLFormElement} form */
function announceReview(form) {
  if (isWaiting(form) && !isGenerated(form)) {
    activate(form);
    askForReview(form);
  }
}

/**
 * Follows a submission that the browser or the site's own script answers.
 * @param {SubmitEvent} event
 * @param {HTMLFormElement} form
 */
export function observe(event, form) {
  submissions.set(form, event);
  if (!event.agentInvoked) return show(form, null);
  /** @type {(failed: boolean, answer: unknown) => void} */
  const settled = (failed, answer) => {
    if (submissions.get(form) === event && submissions.delete(form)) conclude(form, failed, answer);
  };
  show(form, "active");
  event.respondWith = (answer) => {
    SubmitEvent.prototype.respondWith.call(event, answer);
    show(form, "busy");
    Promise.resolve(answer).then(
      (result) => settled(typeof result === "string" && /^(Error|Validation failed):/.test(result), result),
      (error) => settled(true, String(error)),
    );
  };
  // Nothing fires when a call ends unanswered, or by opening another tab.
  setTimeout(
    () => submissions.get(form) === event && !isCalled(form) && settled(event.defaultPrevented, null),
  );
}

addEventListener(
  "submit",
  (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.hasAttribute("toolname")) return;
    if (event.agentInvoked && autosubmits(form)) {
      announced.add(form);
      if (!isGenerated(form)) activate(form);
    }
    if (!isGenerated(form)) observe(event, form);
  },
  true,
);

addEventListener(
  "reset",
  ({ target: form }) => {
    if (form instanceof HTMLFormElement && form.hasAttribute("toolname")) {
      submissions.delete(form);
      if (!/done|error/.test(form.getAttribute("data-webmcp-state") ?? "")) show(form, null);
    }
  },
  true,
);

agentEvents.addEventListener("toolactivated", (event) => {
  const form = formOf(event);
  if (!form || announced.delete(form)) return;
  if (!isCalled(form)) {
    activate(form);
    conclude(form, true, "Error: the browser refused the call");
  } else {
    announceReview(form);
  }
});

agentEvents.addEventListener("toolcancel", (event) => {
  const form = formOf(event);
  if (!form) return;
  submissions.delete(form);
  show(form, null, say("cancel"));
  emit(form, "cancel");
});

watchForms((form) => {
  // A screen reader announces only changes to a status line that was already there.
  statusLine(form);
  // Themes take letters typed on a button, a radio or a select for their shortcuts.
  form.addEventListener("keydown", (event) => event.key?.length === 1 && event.stopPropagation());
  announceReview(form);
});
