// Sends a request from the page, once.

import { readResponse } from "./responses.js";

/** @import {Outgoing, Reply} from "../core/types.js" */

/** @type {(request: Outgoing, signal: any) => Promise<Reply>} */
export async function send(request, signal) {
  const { url, method, encoding, timeout, headers: own, body, isGuarded } = request;
  const headers = new Headers(own);
  const data = encoding === "multipart" ? new FormData() : new URLSearchParams();
  const isJson = typeof body === "string";
  for (const [name, value] of isJson ? [] : (body ?? []))
    data.append(name, typeof value === "string" ? value : /** @type {any} */ (value.content));
  for (const name of isJson ? ["Accept", "Content-Type"] : ["Accept"]) {
    if (!headers.has(name)) headers.set(name, "application/json");
  }
  const wasOffline = !navigator.onLine;
  const deadline = AbortSignal.timeout(timeout * 1000);
  try {
    const response = await fetch(url, {
      method: method.toUpperCase(),
      headers,
      body: isJson ? body : body && data,
      // A page cannot see where a redirect leads until it has been followed, with the private value.
      redirect: isGuarded ? "manual" : "follow",
      signal: AbortSignal.any([signal, deadline]),
    });
    return await readResponse(response);
  } catch (error) {
    throw wasOffline ? { name: "Offline" } : (deadline.reason ?? error);
  }
}
