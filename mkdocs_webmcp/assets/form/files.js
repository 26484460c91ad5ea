// Fetches the rows or the data that are too large for the page.

import { failure } from "../core/messages.js";

/** @type {(role: string, parts: import("../core/types.js").Needs, tries: number) => Promise<any[]>} */
export async function fetchList(role, { say, urlOf }, tries) {
  const response = await fetch(urlOf(role), { cache: tries ? "reload" : "default" }).catch(() => {});
  // The file is named by its contents, so a newer build of the site has another.
  if (response?.status === 404 || response?.status === 410) throw failure(say("outdated"));
  const list = response?.ok && (await response.json().catch(() => {}));
  if (!Array.isArray(list)) throw new Error(say("noTable"));
  return list;
}
