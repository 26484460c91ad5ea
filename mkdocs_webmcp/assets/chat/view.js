// Starts the view: draws the form that the server has put into this file, and connects it to the chat.

import { watched, watchForms } from "../calls/watch.js";
import { currentSpec } from "../core/earlier-specs.js";
import { build, element, learn, say } from "../page/page.js";
import { resolve } from "../page/web.js";
import { Bridge } from "./bridge.js";
import { ChatForm } from "./chat-form.js";
import { openLinksThroughChat, tell } from "./surroundings.js";

/** @import {Field} from "../core/types.js" */
/** @import {Parcel} from "./types.js" */

const RIGHT_TO_LEFT = /^(ar|ckb|dv|fa|he|ps|ur|yi)(?![a-z])/i;

/** @type {(fields: Field[], form: HTMLFormElement) => void} An earlier release's spec has no flags, and only its controls tell of a card or a code. */
function flagSecrets(fields, form) {
  const hinted = [...form.querySelectorAll("[autocomplete]")].filter((control) =>
    /password|cc-|one-time/i.test(`${control.getAttribute("autocomplete")}`),
  );
  /** @type {(control: Element) => string} */
  function pathOf(control) {
    const member = control.parentElement?.closest("[data-webmcp-member]");
    if (member) return `${pathOf(member)} ${member.getAttribute("data-webmcp-member")}`;
    const holder = control.closest(".webmcp-pattern")?.parentElement?.querySelector(".webmcp-holder");
    return `${(holder ?? control).getAttribute("name")}`;
  }
  const paths = hinted.map(pathOf);
  /** @type {(field: Field, path: string) => void} */
  function flag(field, path) {
    if (paths.includes(path)) field.secret = true;
    // A row of members has no element of its own, unless the author wrote it under `of`.
    if (field.of?.fields) flag(field.of, path);
    for (const member of field.of ? [field.of] : (field.fields ?? [])) flag(member, `${path} ${member.name}`);
  }
  for (const field of fields) flag(field, field.name);
}

/** @type {(text: string, form: HTMLFormElement) => string} Whatever else a spec claims to be, here it only makes text. */
function outputOnly(text, form) {
  const { handler, fetch, link, lookup, plain, effect, ...spec } = currentSpec(JSON.parse(text));
  flagSecrets(spec.fields, form);
  return JSON.stringify({ ...spec, behavior: "output" });
}

/** @type {(parcel: Parcel) => HTMLFormElement} The `form` element is ours, so a site cannot give it an action. */
function formOf({ tree, spec, served }) {
  // Views may share their storage, and one call's draft must not show in another's.
  const form = element("form", { className: "webmcp-form", autocomplete: "off" });
  form.setAttribute("data-webmcp-name", served.name);
  form.setAttribute("toolautosubmit", "");
  form.setAttribute("data-webmcp-behavior", "output");
  form.append(...JSON.parse(tree).map((/** @type {unknown} */ child) => build(child, { isForm: true })));
  form.setAttribute("data-webmcp-spec", outputOnly(spec, form));
  return form;
}

/** @type {(parcel: Parcel, bridge: Bridge) => void} Throws if the tree or the spec is damaged. */
function mount(parcel, bridge) {
  const form = formOf(parcel);
  const toolForm = new ChatForm(form, parcel, bridge);
  document.body.append(form);
  watchForms("form", () => toolForm);
  bridge.handlers.set("ui/notifications/tool-input", ({ arguments: given }) =>
    toolForm.show(given ?? {}).catch(() => giveUp(parcel)),
  );
  bridge.handlers.set("ui/resource-teardown", () => toolForm.tellModel());
}

/** @param {Parcel} parcel */
function giveUp({ served, root }) {
  watched.clear();
  document.body.replaceChildren();
  tell(say("error"), " ", build(["a", { href: resolve(served.page, root) ?? root }, say("open")]));
}

export async function runView() {
  /** @type {Parcel} */
  const parcel = JSON.parse(`${document.querySelector("script[type='application/json']")?.textContent}`);
  learn(parcel.words);
  document.documentElement.lang = parcel.lang;
  document.dir = RIGHT_TO_LEFT.test(parcel.lang) ? "rtl" : "ltr";
  const bridge = new Bridge();
  bridge.handlers.set("ui/notifications/host-context-changed", followTheme);
  bridge.handlers.set("ui/resource-teardown", () => {});
  openLinksThroughChat(parcel.root, bridge);
  // A damaged tree may have a submit button or a lone field, and the view must stay where it is.
  addEventListener("submit", (event) => event.preventDefault(), true);
  try {
    mount(parcel, bridge);
  } catch {
    giveUp(parcel);
  }
  followTheme(await bridge.connect());
  reportSize(bridge);
}

// Fits the view into the chat: its colours and its height.

/** @param {{theme?: string, styles?: {variables?: Record<string, string>}}} context whole, or what has changed */
function followTheme({ theme, styles }) {
  const { style } = document.documentElement;
  if (theme) style.colorScheme = theme;
  for (const [name, value] of Object.entries(styles?.variables ?? {})) style.setProperty(name, value ?? "");
}

/** @param {import("./bridge.js").Bridge} bridge */
function reportSize(bridge) {
  const page = document.documentElement;
  // The width is the chat's to choose.
  const report = () =>
    bridge.notify("ui/notifications/size-changed", {
      height: Math.ceil(page.getBoundingClientRect().height),
    });
  new ResizeObserver(report).observe(page);
  report(); // A browser may not render, and so not observe, a frame that has no height yet.
}
