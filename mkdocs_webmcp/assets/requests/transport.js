// Sends a request from the page, once.

import { isStream, readResponse } from "./responses.js";

/** @import {Host, Outgoing, Pair} from "../core/types.js" */

const LOOPBACK = /^http:\/\/([^/]*\.)?(localhost|127(\.\d+){3}|\[::1])[:/?]/i;
/** Some browsers let a secure page reach these once the person has agreed. */
const LOCAL_NETWORK = /^http:\/\/((10|172|192|169)(\.\d+){3}|\[.*]|[^/]*\.local)[:/?]/i;

/** @type {(pairs: Pair[]) => Blob} `FormData` would change line ends, and can give a type only to a file. */
function multipartOf(pairs) {
  const boundary = crypto.getRandomValues(new Uint32Array(4)).join("");
  const quoted = (/** @type {string} */ name) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;
  const parts = pairs.flatMap(([name, value, type]) => [
    `--${boundary}\r\nContent-Disposition: form-data; name=${quoted(name)}`,
    typeof value === "string" ? "" : `; filename=${quoted(value.name)}`,
    `${type ? `\r\nContent-Type: ${type}` : ""}\r\n\r\n`,
    contentOf(value),
    "\r\n",
  ]);
  return new Blob([...parts, `--${boundary}--\r\n`], { type: `multipart/form-data; boundary=${boundary}` });
}

/** @type {(value?: Pair[1]) => any} */
const contentOf = (value) => (typeof value === "string" ? value : value?.content);

/** @type {(request: Outgoing) => BodyInit | undefined} */
function bodyOf({ body, encoding, isDescribed }) {
  if (!Array.isArray(body)) return contentOf(body);
  if (isDescribed) return multipartOf(body);
  const data = encoding === "multipart" ? new FormData() : new URLSearchParams();
  for (const [name, value] of body) data.append(name, contentOf(value));
  return data;
}

/** @type {(url: string) => {name: string} | undefined} A browser does not tell a page that it has blocked mixed content. */
function blockOf(url) {
  if (location.protocol !== "https:" || !/^http:/i.test(url) || LOOPBACK.test(`${url}/`)) return;
  return { name: LOCAL_NETWORK.test(`${url}/`) ? "PerhapsBlocked" : "Blocked" };
}

/** @type {Host["send"]} */
export async function send(request, signal, onProgress) {
  const { url, method, timeout, streamTimeout, headers, isGuarded } = request;
  const wasOffline = !navigator.onLine;
  const deadline = AbortSignal.timeout(timeout * 1000);
  const closer = new AbortController();
  const anySignal = AbortSignal.any([/** @type {AbortSignal} */ (signal), deadline, closer.signal]);
  const response = await fetch(url, {
    method: method.toUpperCase(),
    headers,
    body: bodyOf(request),
    // A page cannot see where a redirect leads until it has been followed, with the private value.
    redirect: isGuarded ? "manual" : "follow",
    signal: anySignal,
  }).catch((error) => {
    throw wasOffline ? { name: "Offline" } : (deadline.reason ?? blockOf(url) ?? error);
  });
  if (streamTimeout && isStream(response)) setTimeout(() => closer.abort(), streamTimeout * 1000);
  const reply = await readResponse(response, !!request.isDescribed, anySignal, onProgress);
  if (reply.cut) closer.abort();
  return reply;
}
