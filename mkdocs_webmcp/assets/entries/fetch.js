import { request } from "../core/fetch.js";
import { sendWithCare } from "../form/sending.js";
import { drawText } from "../views/tree.js";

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

/** @type {import("../form/session.js").Script} */
export default {
  perform: request,
  draw: drawText,
  connect(session, loaders) {
    const { form, spec } = session;
    const setOut = sendWithCare(session, loaders);
    return {
      async send(values, signal) {
        const { method, encoding, timeout } = spec.fetch;
        const url = new URL(form.getAttribute("action") ?? "", document.baseURI);
        const data = new FormData(form);
        const query = new URLSearchParams(/** @type {any} */ (data));
        if (method === "get") url.search = [url.search.slice(1), query].filter(String).join("&");
        const body =
          method === "get" ? null : { json: JSON.stringify(values), multipart: data, form: query }[encoding];
        const headers = new Headers({ Accept: "application/json" });
        if (encoding === "json") headers.set("Content-Type", "application/json");
        const wasOffline = !navigator.onLine;
        const deadline = AbortSignal.timeout(timeout * 1000);
        setOut();
        try {
          const both = AbortSignal.any([/** @type {AbortSignal} */ (signal), deadline]);
          const response = await fetch(url, { method, body, headers, signal: both });
          const isHtml = /html/.test(response.headers.get("Content-Type") ?? "");
          return { status: response.status, isHtml, text: await read(response) };
        } catch (error) {
          throw wasOffline ? { name: "Offline" } : (deadline.reason ?? error);
        }
      },
    };
  },
};
