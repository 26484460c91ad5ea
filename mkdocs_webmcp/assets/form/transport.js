// Sends a request from the page, once.

import { sendWithCare } from "./sending.js";

const MAX_READ = 1e6;

/** @type {(response: Response) => Promise<string | null>} Null if the reply is too large. */
async function read(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    text += chunk.value;
    if (text.length > MAX_READ) {
      reader?.cancel();
      return null;
    }
  }
  return text;
}

/** @type {import("./session.js").Connect} */
export function connectToServer(session, loaders) {
  const { form, spec, parts } = session;
  const { method, encoding, timeout } = spec.fetch;
  const { urlOf } = parts;
  const setOut = sendWithCare(session, loaders);
  return {
    urlOf: (role) =>
      role === "action" ? new URL(form.getAttribute(role) ?? "", document.baseURI).href : urlOf(role),
    entries: () => /** @type {[string, string][]} */ ([...new FormData(form)]),
    async send({ url, headers: own, body: given, isGuarded }, signal) {
      const headers = new Headers(own);
      const data = encoding === "multipart" ? new FormData() : new URLSearchParams();
      const isJson = typeof given === "string";
      for (const [name, value] of isJson ? [] : (given ?? [])) data.append(name, value);
      for (const name of isJson ? ["Accept", "Content-Type"] : ["Accept"]) {
        if (!headers.has(name)) headers.set(name, "application/json");
      }
      const wasOffline = !navigator.onLine;
      const deadline = AbortSignal.timeout(timeout * 1000);
      setOut();
      try {
        const response = await fetch(url, {
          method: method.toUpperCase(),
          headers,
          body: isJson ? given : given && data,
          // A page cannot see where a redirect leads until it has been followed, with the private value.
          redirect: isGuarded ? "manual" : "follow",
          signal: AbortSignal.any([/** @type {AbortSignal} */ (signal), deadline]),
        });
        const isHtml = /html/.test(response.headers.get("Content-Type") ?? "");
        return { status: response.status, isHtml, text: await read(response) };
      } catch (error) {
        throw wasOffline ? { name: "Offline" } : (deadline.reason ?? error);
      }
    },
  };
}
