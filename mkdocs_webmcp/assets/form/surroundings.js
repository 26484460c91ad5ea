// What a generated form needs of the place where it stands. This is a page's; a chat has its own.

import { register } from "../calls/registration.js";
import { hostFor } from "./host.js";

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
