// `fetch`: calls the form's action, once, and reports success only when the server did.

import { element, Invalid, say } from "./runtime.js";

const MAX_READ = 1e6;
const MAX_TOLD = 1500;

/** @type {(text: string) => string} */
const shorten = (text) => (text.length > MAX_TOLD ? `${text.slice(0, MAX_TOLD - 1)}…` : text);

/** @type {(reason: string) => Error} The server may have acted on the request all the same. */
const unknown = (reason) => new Error(`${say(reason)} ${say("unknown")}`);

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

/** @type {(error: any) => string} Services name an error's text in several ways. */
function textOf(error) {
  const text = [error?.message, error?.detail, error?.title, error].find((one) => typeof one === "string");
  return shorten(text ?? "");
}

/**
 * A reply's `errors`, which are a list, or a mapping from each field to its messages.
 * @param {any} errors
 * @returns {{field: string, message: string}[]}
 */
function listed(errors) {
  const groups = errors?.constructor === Object ? Object.entries(errors) : [["", errors || []]];
  const all = groups.flatMap(([key, group]) =>
    [group ?? []].flat().map((one) => ({ field: one?.field ?? key, message: textOf(one) })),
  );
  return all.slice(0, 20);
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
      const deadline = AbortSignal.timeout(timeout * 1000);
      const [response, text] = await send(values, AbortSignal.any([signal, deadline]))
        .then(async (response) => /** @type {const} */ ([response, await read(response)]))
        .catch(() => {
          throw unknown(deadline.aborted ? "timeout" : "unreachable");
        });
      const reply = parse(text ?? "");
      const isPage = reply === undefined && /html/.test(response.headers.get("Content-Type") ?? "");
      const errors = listed(reply?.errors);
      const message = textOf(reply?.error) || textOf(reply);

      if (!response.ok || errors.length || reply?.error || /false/.test([reply?.success, reply?.ok].join())) {
        const faults = errors.filter(({ field }) => Object.hasOwn(values, field));
        if (faults.length && response.status < 500) throw new Invalid(faults);
        const reason =
          errors.map((error) => error.message).join("; ") || message || (reply || isPage ? "" : text);
        // A gateway's error says nothing of what the server behind it did.
        const doubt = /50[24]/.test(`${response.status}`) ? say("unknown") : "";
        const parts = [say("refused", { status: response.status }), shorten(reason ?? ""), doubt];
        throw new Error(parts.filter(Boolean).join(" "));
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
