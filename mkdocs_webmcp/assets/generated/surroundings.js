// What a generated form needs of the place where it stands. This is a page's; a chat has its own.

import { register } from "../calls/registration.js";
import { failure } from "../core/base/messages.js";
import { features } from "../core/features.js";
import { importModule, retrying } from "../page/loading.js";
import { say } from "../page/page.js";
import { matches, resolve } from "../page/web.js";

/** @import {Host, Spec} from "../core/types.js" */
/** @import {GeneratedForm} from "./generated.js" */
/**
 * @typedef {object} Surroundings
 * @property {(form: HTMLFormElement, spec: Spec) => Host} hostFor
 * @property {(toolForm: GeneratedForm) => void} register offers the form to the browser's agent
 * @property {() => string} address the URL of the form's page
 * @property {(text: string) => Promise<void>} copy rejects if there is no clipboard
 * @property {(code: Element, text: string) => void} offerText lets the person copy an answer by hand
 * @property {(href: string) => string | undefined} offerLink the same for a link. It may return a phrase's key
 * @property {(name: string, content: unknown) => void} save downloads a file
 */

/** @type {Surroundings} */
export const inPage = {
  hostFor,
  register,
  address: () => location.href,
  copy: async (text) => navigator.clipboard.writeText(text), // There is no clipboard over plain HTTP.
  offerText: (code) => getSelection()?.selectAllChildren(code),
  offerLink(href) {
    history.replaceState(history.state, "", href);
    return "linkInAddress";
  },
  save(name, content) {
    const file = new Blob([/** @type {BlobPart} */ (content)], { type: "application/octet-stream" });
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
};

// What the core needs of a page.

/** @type {(url: string, tries: number) => Promise<any[]>} Fetches rows or data that are too large for the page. */
async function fetchList(url, tries) {
  const response = await fetch(url, { cache: tries ? "reload" : "default" }).catch(() => {});
  // The file is named by its contents, so a newer build of the site has another.
  if (response?.status === 404 || response?.status === 410) throw failure(say("outdated"));
  const list = response?.ok && (await response.json().catch(() => {}));
  if (!Array.isArray(list)) throw new Error(say("noTable"));
  return list;
}

/** @type {(form: HTMLFormElement, spec: Spec) => Host} */
function hostFor(form, spec) {
  /** @type {Host["urlOf"]} */
  const urlOf = (role) =>
    role === "action"
      ? new URL(form.getAttribute(role) ?? "", document.baseURI).href
      : /** @type {any} */ (form.querySelector(`a[data-webmcp-${role}]`))?.href;
  const version = spec.handler?.version;
  const handlerUrl = urlOf("target") + (version ? `?v=${version}` : "");
  return {
    say,
    urlOf,
    matches,
    validator: () => importModule(new URL("validator.js", import.meta.url).href),
    resolve,
    rows: retrying((tries) => fetchList(urlOf("rows"), tries)),
    dataFile: retrying((tries) => fetchList(urlOf("data"), tries)),
    data: new Map(),
    entries: () => /** @type {[string, string][]} */ ([...new FormData(form)]),
    send: (...given) => features.requests.send(...given),
    handler: () => importModule(handlerUrl),
  };
}
