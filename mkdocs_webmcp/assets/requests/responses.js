// Reads a server's response as text or as a file.

import { nameFor, parametersOf } from "./reply-names.js";

/** @import {Reply} from "../core/types.js" */

const MAX_TEXT_BYTES = 1e6;
/** More of a JSON reply is read than is shown, since its end may say that the request failed. */
const MAX_JSON_BYTES = 1e7;
const MAX_FILE_BYTES = 5e7;
/** In milliseconds: how often what has come of a slow reply is shown. */
const PROGRESS_PAUSE = 400;
const STREAM = /event-stream|nd-?json|jsonl|json-seq|stream\+json/;
const TEXT = /^text\/|[/+](json|xml|yaml|javascript)$/;
const BYTE_ORDER_MARKS = { "utf-8": "\xef\xbb\xbf", "utf-16le": "\xff\xfe", "utf-16be": "\xfe\xff" };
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

/** @type {(content: Blob, headers: Headers) => Promise<string | undefined>} As in a browser, a byte order mark wins. */
async function charsetOf(content, headers) {
  const start = String.fromCharCode(...new Uint8Array(await content.slice(0, 100).arrayBuffer()));
  return (
    Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => start.startsWith(mark))?.[0] ??
    parametersOf(headers.get("Content-Type")).get("charset") ??
    /^<\?xml[^>]* encoding=["'](?!utf-16)([\w-]+)/i.exec(start)?.[1]
  );
}

/** @type {(charset?: string) => TextDecoder} */
function decoderFor(charset) {
  try {
    return new TextDecoder(charset);
  } catch {
    return new TextDecoder(); // As a browser does, ignore a name that it does not know.
  }
}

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
  const charset = await charsetOf(content, headers);
  /** @type {(blob: Blob, stream: boolean) => Promise<string>} With `stream`, half a character at the end is left out. */
  const decode = async (blob, stream) => decoderFor(charset).decode(await blob.arrayBuffer(), { stream });
  const text = await decode(content.slice(0, MAX_TEXT_BYTES), isLong || !!cut);
  // Servers send text under many types, `application/octet-stream` among them.
  const looksLikeFile = MEDIA.test(type) || (isLong && !cut) || /[\0\ufffd]/.test(text);
  const isText = TEXT.test(type) || head.isStream || !content.size || !looksLikeFile;
  const name = nameFor(headers, type, { isText, isCut: !!cut });
  const file = { name, type: type || "application/octet-stream", size: content.size, content };
  // A part of a file is of no use, and only the status can judge it.
  if (!isText) return cut ? { ...head, text: "", isStream: true } : { ...head, text: "", file };
  const shown = { ...head, text, download: content.size ? file : undefined };
  if (!isLong) return shown;
  const canBeJudged = !cut && !head.isStream && content.size <= MAX_JSON_BYTES;
  return { ...shown, cut: cut ?? "cutBySize", whole: canBeJudged ? await decode(content, false) : undefined };
}

/** @type {(response: Response, canBeDownloaded: boolean) => number} How many bytes are worth reading. */
function limitFor(response, canBeDownloaded) {
  const type = typeOf(response);
  if (canBeDownloaded || !(TEXT.test(type) || isStream(response))) return MAX_FILE_BYTES;
  return /[/+]json$/.test(type) ? MAX_JSON_BYTES : MAX_TEXT_BYTES;
}

/**
 * Once the status has come, there is a reply. If the reading ends early, it has what came and says why.
 * @param {Response} response
 * @param {boolean} canBeDownloaded whether the form offers a text for download too, as it does any file
 * @param {AbortSignal} signal
 * @param {(soFar: Reply) => void} [onProgress]
 * @returns {Promise<Reply>}
 */
export async function readResponse(response, canBeDownloaded, signal, onProgress) {
  const limit = limitFor(response, canBeDownloaded);
  /** @type {BlobPart[]} */
  const chunks = [];
  let shown = 0;
  const timer = setInterval(async () => {
    if (shown === chunks.length) return;
    shown = chunks.length;
    const soFar = await replyOf(response, new Blob(chunks), "cutByTime");
    if (soFar.text) onProgress?.({ ...soFar, download: undefined });
  }, PROGRESS_PAUSE);
  const cut = await readInto(response, chunks, limit).catch(() =>
    signal.aborted ? "cutByTime" : "cutByLoss",
  );
  clearInterval(timer);
  return replyOf(response, new Blob(chunks), /** @type {Reply["cut"]} */ (cut));
}
