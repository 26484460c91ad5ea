// Reads a server's response as text or as a file.

/** @import {Reply} from "../core/types.js" */

const MAX_TEXT_BYTES = 1e6;
/** More of a JSON reply is read than is shown, since its end may say that the request failed. */
const MAX_JSON_BYTES = 1e7;
const MAX_FILE_BYTES = 5e7;
/** In milliseconds: how often what has come of a slow reply is shown. */
const PROGRESS_PAUSE = 400;
const STREAM = /event-stream|nd-?json|jsonl|json-seq|stream\+json/;
const TEXT = /^text\/|[/+](json|xml|yaml|javascript)$/;
const MEDIA = /^(image|audio|video|font)\/|[/+](pdf|g?zip)$/;

/**
 * Adds what comes to `chunks`, and says why it stopped if that was before the end.
 * @type {(response: Response, chunks: BlobPart[], limit: number) => Promise<Reply["cut"]>}
 */
async function readInto(response, chunks, limit) {
  const reader = response.body?.getReader();
  let size = 0;
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    chunks.push(chunk.value);
    size += chunk.value.length;
    if (size > limit) return "cutBySize";
  }
}

/** @type {(charset?: string) => TextDecoder} */
function decoderFor(charset) {
  try {
    return new TextDecoder(charset);
  } catch {
    return new TextDecoder(); // As a browser does, ignore a name that it does not know.
  }
}

/** @type {(header: string | null, name: string) => string | undefined} */
const parameterOf = (header, name) => new RegExp(`;\\s*${name}="?([^";]+)`, "i").exec(header ?? "")?.[1];

/** @type {(response: Response) => string} */
const typeOf = ({ headers }) => (headers.get("Content-Type") ?? "").split(";")[0].trim().toLowerCase();

/** @type {(response: Response) => boolean} */
export const isStream = (response) => STREAM.test(typeOf(response));

/** @type {(response: Response, content: Blob, cut: Reply["cut"]) => Promise<Reply>} */
async function replyOf(response, content, cut) {
  const { status, headers, redirected, url } = response;
  const type = typeOf(response);
  const head = {
    status,
    cut,
    isStream: isStream(response),
    isHtml: type.includes("html"),
    headers: [...headers],
    redirectedTo: redirected ? url : undefined,
  };
  const isLong = content.size > MAX_TEXT_BYTES;
  /** @type {(blob: Blob, stream: boolean) => Promise<string>} With `stream`, half a character at the end is left out. */
  const decode = async (blob, stream) =>
    decoderFor(parameterOf(headers.get("Content-Type"), "charset")).decode(await blob.arrayBuffer(), {
      stream,
    });
  const text = await decode(content.slice(0, MAX_TEXT_BYTES), isLong || !!cut);
  // Servers send text under many types, `application/octet-stream` among them.
  const isFile = MEDIA.test(type) || (isLong && !cut) || /[\0\ufffd]/.test(text);
  if (TEXT.test(type) || head.isStream || !content.size || !isFile)
    return isLong
      ? { ...head, text, cut: cut ?? "cutBySize", whole: cut ? undefined : await decode(content, false) }
      : { ...head, text };
  // A part of a file is of no use, and only the status can judge it.
  if (cut) return { ...head, text: "", isStream: true };
  const name =
    parameterOf(headers.get("Content-Disposition"), "filename") ??
    `reply.${/\/(\w{2,5})$/.exec(type)?.[1] ?? "bin"}`;
  const file = { name, type: type || "application/octet-stream", size: content.size, content };
  return { ...head, text: "", file };
}

/**
 * Once the status has come, there is a reply. If the reading ends early, it has what came and says why.
 * @type {(response: Response, signal: AbortSignal, onProgress?: (soFar: Reply) => void) => Promise<Reply>}
 */
export async function readResponse(response, signal, onProgress) {
  const type = typeOf(response);
  const isText = TEXT.test(type) || isStream(response);
  const limit = !isText ? MAX_FILE_BYTES : /[/+]json$/.test(type) ? MAX_JSON_BYTES : MAX_TEXT_BYTES;
  /** @type {BlobPart[]} */
  const chunks = [];
  let shown = 0;
  const timer = setInterval(async () => {
    if (shown === chunks.length) return;
    shown = chunks.length;
    const soFar = await replyOf(response, new Blob(chunks), "cutByTime");
    if (soFar.text) onProgress?.(soFar);
  }, PROGRESS_PAUSE);
  const cut = await readInto(response, chunks, limit).catch(() =>
    signal.aborted ? "cutByTime" : "cutByLoss",
  );
  clearInterval(timer);
  return replyOf(response, new Blob(chunks), /** @type {Reply["cut"]} */ (cut));
}
