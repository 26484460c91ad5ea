// What the core needs of a page.

import { failure } from "../core/messages.js";
import { cleaned } from "../core/values.js";
import { importModule, retrying } from "./loading.js";
import { say } from "./page.js";
import { send } from "./transport.js";
import { matches, resolve } from "./web.js";

/** @import {Host, Spec} from "../core/types.js" */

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
export function hostFor(form, spec) {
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
    clean: cleaned,
    rows: retrying((tries) => fetchList(urlOf("rows"), tries)),
    dataFile: retrying((tries) => fetchList(urlOf("data"), tries)),
    data: new Map(),
    entries: () => /** @type {[string, string][]} */ ([...new FormData(form)]),
    send,
    handler: () => importModule(handlerUrl),
  };
}
