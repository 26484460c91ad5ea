// `fetch`: calls the form's action, once, and reports success only when the server did.

import { readReply, shorten } from "./reply.js";
import { element, Failure, Invalid, say } from "./runtime.js";

const MAX_READ = 1e6;
/** A gateway's error says nothing of what the server behind it did. 520 and 524 are Cloudflare's. */
const FROM_A_GATEWAY = [502, 504, 520, 524];

/** @type {(reason: string, technical?: string) => Error} The server may have acted on the request all the same. */
const unknown = (reason, technical = say(reason)) =>
  new Failure(`${say(reason)} ${say("unknown")}`, `${technical} ${say("unknown")}`);

/**
 * @param {Response} response
 * @returns {Promise<string | null>} null if the reply is too large
 */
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

/** @type {(text: string) => any} */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {{encoding: string, timeout: number, success?: string}} settings
 * @returns {import("./session.js").Behavior}
 */
export default function prepare(form, { encoding, timeout, success }) {
  const isGet = form.getAttribute("method") === "get";
  // Netlify's only answer is a page; from anyone else a page is a CAPTCHA or a login.
  // Its deploy may take the attribute off, but not the field.
  const answersInHtml = form.hasAttribute("data-netlify") || form.querySelector("[name=form-name]");

  /** @type {(values: import("./fields.js").Values, signal: AbortSignal) => Promise<Response>} */
  function send(values, signal) {
    const url = new URL(form.getAttribute("action") ?? "", document.baseURI);
    const data = new FormData(form);
    const query = new URLSearchParams(/** @type {any} */ (data));
    if (isGet) url.search = [url.search.slice(1), query].filter(String).join("&");
    const body = isGet ? null : { json: JSON.stringify(values), multipart: data, form: query }[encoding];
    const headers = new Headers({ Accept: "application/json" });
    if (encoding === "json") headers.set("Content-Type", "application/json");
    return fetch(url, { method: isGet ? "GET" : "POST", body, headers, signal });
  }

  return {
    async answer(values, { signal }) {
      const wasOffline = !navigator.onLine;
      const deadline = AbortSignal.timeout(timeout * 1000);
      const [response, text] = await send(values, AbortSignal.any([signal, deadline]))
        .then(async (response) => /** @type {const} */ ([response, await read(response)]))
        .catch(() => {
          if (wasOffline) throw new Failure(say("offline"));
          throw deadline.aborted ? unknown("timeout") : unknown("unreachable", say("unreachableInDetail"));
        });
      const reply = parse(text ?? "");
      const isPage = reply === undefined && /html/.test(response.headers.get("Content-Type") ?? "");
      const { failed, errors, message } = readReply(reply);
      const { ok, status } = response;

      if (FROM_A_GATEWAY.includes(status)) throw unknown("timeout", say("refusedInDetail", { status }));
      if (!ok || failed) {
        if (status < 500 && errors.some(({ field }) => Object.hasOwn(values, field)))
          throw new Invalid(errors);
        const listed = errors.map(({ field, message }) => (field ? `${field}: ${message}` : message));
        const reason = shorten(listed.join("; ") || message || (reply || isPage ? "" : (text ?? "")));
        // Without a reason that we can read, the agent may find one in the reply.
        const told = reason || (reply ? shorten(text ?? "") : "");
        throw new Failure(
          `${say("refused")} ${reason}`.trim(),
          `${say("refusedInDetail", { status })} ${told}`.trim(),
        );
      }
      if (text === null) throw unknown("tooLarge");
      if (isPage && !answersInHtml) throw unknown("page");
      const summary = success || message || say("sent");
      const told = isPage ? "" : shorten(text);
      const view =
        told && (isGet || !reply)
          ? element("div", { className: "webmcp-text", dir: "auto" }, told)
          : undefined;
      return { text: told || summary, view, summary };
    },
  };
}
