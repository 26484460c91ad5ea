// Reads the JSON-RPC messages of an HTTP request, and checks them against their revision of the protocol.

import agreed from "./agreed.json" with { type: "json" };
import {
  HEADER_MISMATCH,
  INVALID_PARAMS,
  INVALID_REQUEST,
  PARSE_ERROR,
  ProtocolError,
  UNSUPPORTED_VERSION,
} from "./errors.js";

/** @import {Message} from "./types.js" */

const MAX_BYTES = agreed.maxMessageBytes;
/** A client that is still sending sees a lost connection and not the error, so the excess is read too. */
const MOST_DISCARDED_BYTES = 1e8;
const MAX_DEPTH = agreed.maxDepth;

/** The latest comes first. */
export const REVISIONS = [...agreed.stateless, ...agreed.withHandshake];
export const META = "io.modelcontextprotocol/";

/** @type {(value: unknown) => boolean} */
export const isMapping = (value) => !!value && typeof value === "object" && !Array.isArray(value);

/** @type {(request: Request) => Promise<string>} */
async function textOf(request) {
  const reader = request.body?.getReader();
  const decoder = new TextDecoder();
  let [text, size] = ["", 0];
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    size += chunk.value.length;
    if (size > MOST_DISCARDED_BYTES) break;
    if (size <= MAX_BYTES) text += decoder.decode(chunk.value, { stream: true });
  }
  if (size > MAX_BYTES) throw new ProtocolError(413, INVALID_REQUEST, "The request is larger than 1 MB.");
  return text + decoder.decode();
}

/** @type {(value: unknown) => boolean} */
function isTooDeep(value) {
  /** @type {any[]} */
  let level = [value];
  for (let depth = 0; depth < MAX_DEPTH && level.length; depth++)
    level = level.filter((one) => one && typeof one === "object").flatMap(Object.values);
  return level.length > 0;
}

/** @type {(text: string) => any} */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new ProtocolError(400, PARSE_ERROR, "The request is not valid JSON.");
  }
}

/** @type {(request: Request) => Promise<{messages: Message[], isBatch: boolean}>} */
export async function readMessages(request) {
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get("Content-Type") ?? ""))
    throw new ProtocolError(415, INVALID_REQUEST, "Send the request as application/json.");
  const given = parse(await textOf(request));
  if (isTooDeep(given))
    throw new ProtocolError(400, INVALID_REQUEST, `The request is nested more than ${MAX_DEPTH} deep.`);
  const isBatch = Array.isArray(given);
  if (isBatch) checkBatch(given, request.headers);
  return { messages: (isBatch ? given : [given]).map(checked), isBatch };
}

/** @type {(message: Message | null) => unknown} A message of a revision without a handshake names that revision. */
const revisionIn = (message) => message?.params?._meta?.[`${META}protocolVersion`];

/** @type {(batch: Message[], headers: Headers) => void} A client of the revision that has batches sends no header. */
function checkBatch(batch, headers) {
  const { withBatches, maxBatch } = agreed;
  const revision = headers.get("MCP-Protocol-Version") || withBatches;
  if (revision !== withBatches || batch.some((message) => revisionIn(message) !== undefined)) {
    const message = `Send one JSON-RPC 2.0 request. Only the revision ${withBatches} has batches.`;
    throw new ProtocolError(400, INVALID_REQUEST, message);
  }
  if (!batch.length || batch.length > maxBatch)
    throw new ProtocolError(400, INVALID_REQUEST, `A batch must have 1 to ${maxBatch} messages.`);
}

/** @type {(message: unknown) => Message} */
function checked(message) {
  const { jsonrpc, id, method, params = {} } = Object(message);
  const hasValidId = id === undefined || typeof id === "string" || Number.isInteger(id);
  if (jsonrpc !== "2.0" || typeof method !== "string" || !hasValidId || !isMapping(params))
    throw new ProtocolError(400, INVALID_REQUEST, "Send one JSON-RPC 2.0 request or notification.");
  return { id, method, params };
}

/** @type {(value: string | null) => string | null} A header holds any text that is not ASCII as base64. */
function decoded(value) {
  const [, base64] =
    /^=\?base64\?((?:[a-z\d+/]{4})*(?:[a-z\d+/]{2}[a-z\d+/=]=)?)\?=$/i.exec(value ?? "") ?? [];
  if (base64 === undefined) return value;
  return new TextDecoder().decode(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
}

/** @type {(message: Message, headers: Headers) => boolean} Whether the message is of a revision without a handshake. */
export function isStateless(message, headers) {
  const version = headers.get("MCP-Protocol-Version");
  return revisionIn(message) !== undefined || !(!version || agreed.withHandshake.includes(version));
}

/** @type {(version: string) => void} */
function checkVersion(version) {
  if (agreed.stateless.includes(version)) return;
  const data = { supported: REVISIONS, requested: version };
  throw new ProtocolError(400, UNSUPPORTED_VERSION, "Unsupported protocol version", data);
}

/** @type {(message: Message, headers: Headers) => void} Throws unless such a message has its envelope, and headers that agree. */
export function checkEnvelope({ method, params = {} }, headers) {
  const version = params._meta?.[`${META}protocolVersion`];
  if (version === undefined) checkVersion(headers.get("MCP-Protocol-Version") ?? "");
  if (typeof version !== "string" || !isMapping(params._meta[`${META}clientCapabilities`])) {
    const needed = `params._meta needs ${META}protocolVersion and ${META}clientCapabilities.`;
    throw new ProtocolError(400, INVALID_PARAMS, needed);
  }
  const name = method === "tools/call" ? params.name : method === "resources/read" ? params.uri : undefined;
  for (const [header, value] of [
    ["MCP-Protocol-Version", version],
    ["Mcp-Method", method],
    ["Mcp-Name", name],
  ]) {
    if (value !== undefined && decoded(headers.get(header)) !== value)
      throw new ProtocolError(400, HEADER_MISMATCH, `The header ${header} does not match the request.`);
  }
  checkVersion(version);
}
