// A chat's frame may have no clipboard, no downloads and no popups, so the chat is asked instead.

import { verdictOn } from "../core/json-schema/verdict.js";
import { offlineHost } from "../core/offline-host.js";
import { element, say } from "../page/page.js";
import { matches, resolve, search } from "../page/web.js";
import { isAllowedUrl } from "../views/allowed.js";

/** @import {Host} from "../core/types.js" */
/** @import {Bridge} from "./bridge.js" */
/** @import {Parcel} from "./types.js" */

/** @type {(parcel: Parcel) => Host} The core's host in a chat. */
const hostFor = ({ urls, root, data }) =>
  offlineHost({
    say,
    matches,
    resolve,
    validator: async () => ({ verdictOn, search }),
    urlOf: (role) => resolve(urls[role] ?? "", root) ?? "",
    dataFile: () => JSON.parse(data),
  });

/** @type {(text: string) => boolean} `execCommand` needs only a press, and no permission from the chat. */
function copyByCommand(text) {
  let isCopied = false;
  /** @param {ClipboardEvent} event */
  function supply(event) {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    isCopied = true;
  }
  addEventListener("copy", supply);
  document.execCommand("copy");
  removeEventListener("copy", supply);
  return isCopied;
}

/** @type {(parcel: Parcel, bridge: Bridge) => import("../generated/surroundings.js").Surroundings} */
export const inChat = (parcel, bridge) => ({
  hostFor: () => hostFor(parcel),
  register() {},
  address: () => resolve(parcel.served.page, parcel.root) ?? "",
  async copy(text) {
    if (!copyByCommand(text)) await navigator.clipboard.writeText(text);
  },
  offerText: (_, text) => offerByHand(say("copy"), text),
  offerLink: (href) => void offerByHand(say("share"), href),
  async save(name, content) {
    const text = `${content}`;
    const uri = `file:///${encodeURIComponent(name)}`;
    const contents = [{ type: "resource", resource: { uri, mimeType: "text/plain", text } }];
    if (!(await bridge.ask("downloadFile", "ui/download-file", { contents }))) offerByHand(name, text);
  },
});

/** @type {(root: string, bridge: Bridge) => void} A link must never replace the view. */
export function openLinksThroughChat(root, bridge) {
  /** @param {MouseEvent} event */
  async function open(event) {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (!link?.hasAttribute("href") || event.button > 1) return;
    event.preventDefault();
    const url = resolve(`${link.getAttribute("href")}`, root) ?? "";
    const isOpened = isAllowedUrl(url) && (await bridge.ask("openLinks", "ui/open-link", { url }));
    if (!isOpened) offerByHand(say("open"), url);
  }
  addEventListener("click", open, true);
  addEventListener("auxclick", open, true);
}

// What the view itself has to say, above the form.

const area = element("div", { className: "webmcp-chat-notice", role: "alert" });

/** @param {(Node | string)[]} children none clears the notice */
export function tell(...children) {
  area.replaceChildren(...children);
  document.body.prepend(area);
}

/** @type {(title: string, text: string) => void} For what the chat's frame forbids: shows the text, selected. */
function offerByHand(title, text) {
  const rows = Math.min(8, text.split("\n").length + 1);
  const box = element("textarea", { readOnly: true, value: text, rows, dir: "ltr" });
  tell(element("label", {}, element("strong", {}, title), " ", say("byHand"), box));
  box.focus();
  box.select();
}
