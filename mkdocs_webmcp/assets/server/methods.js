// The methods of MCP. The endpoint has them all. `mcp` takes the calls and the views from here.

import agreed from "./agreed.json" with { type: "json" };
import { INVALID_PARAMS, isOutOfMemory, METHOD_NOT_FOUND, ProtocolError, SiteError } from "./errors.js";
import { isMapping, META, REVISIONS } from "./messages.js";

/** @import {SiteTools} from "./tools.js" */
/** @import {Message} from "./types.js" */
/** @typedef {(params: Record<string, any>, open: () => Promise<SiteTools>, isStateless: boolean) => Promise<object>} Method */

const RESOURCE_NOT_FOUND = -32002;
/** A client may keep the list for a minute. No notification tells it of a redeploy. */
const CACHE_HINTS = { ttlMs: 60_000, cacheScope: "public" };
const CACHEABLE = /\/(discover|list|read)$/;
/** Every client hears of MCP Apps, since some show them without declaring the extension. */
const CAPABILITIES = { tools: {}, resources: {}, extensions: { [`${META}ui`]: {} } };

/** @type {(tools: SiteTools) => object} */
const identityOf = ({ offer, deployment }) => ({ name: offer.name, version: deployment.index.deploy });

/** @type {Method} */
async function initialize({ protocolVersion }, open) {
  const tools = await open();
  const { withHandshake } = agreed;
  return {
    protocolVersion: withHandshake.includes(protocolVersion) ? protocolVersion : withHandshake[0],
    capabilities: CAPABILITIES,
    serverInfo: identityOf(tools),
    instructions: tools.offer.instructions,
  };
}

/** @type {Method} */
async function discover(_, open) {
  const tools = await open();
  return {
    supportedVersions: REVISIONS,
    capabilities: CAPABILITIES,
    instructions: tools.offer.instructions,
    _meta: { [`${META}serverInfo`]: identityOf(tools) },
  };
}

/** @type {Method} */
async function readResource({ uri }, open, isStateless) {
  const view = await (await open()).view(uri);
  if (view) return { contents: [view] };
  const code = isStateless ? INVALID_PARAMS : RESOURCE_NOT_FOUND;
  throw new ProtocolError(200, code, "Resource not found", { uri });
}

/** @type {Method} A failure is a result, so that the model reads it. */
async function callTool({ name, arguments: input }, open) {
  if (typeof name !== "string" || !isMapping(input ?? {}))
    throw new ProtocolError(200, INVALID_PARAMS, "A call needs a name, and its arguments as an object.");
  try {
    const { status, text, source } = await (await open()).call(name, input ?? {});
    if (status === "error" && isOutOfMemory(text)) throw new Error("out of memory");
    const texts = source ? [text, source] : [text];
    return { content: texts.map((one) => ({ type: "text", text: one })), isError: status !== "ok" };
  } catch (error) {
    if (!(error instanceof SiteError)) throw error;
    return { content: [{ type: "text", text: `Error: ${error.message}` }], isError: true };
  }
}

/** @type {Record<string, Method>} */
const IN_EVERY_REVISION = {
  "tools/list": async (_, open) => ({ tools: await (await open()).list() }),
  "tools/call": callTool,
  "resources/list": async (_, open) => ({ resources: (await (await open()).apps()).resources }),
  "resources/templates/list": async () => ({ resourceTemplates: [] }),
  "resources/read": readResource,
};
/** @type {Record<string, Method>} */
const WITH_HANDSHAKE = { ...IN_EVERY_REVISION, initialize, ping: async () => ({}) };
/** @type {Record<string, Method>} */
const STATELESS = { ...IN_EVERY_REVISION, "server/discover": discover };

/** @type {(message: Message, isStateless: boolean, open: () => Promise<SiteTools>) => Promise<object>} `open` reads the site. */
export async function resultOf({ method, params = {} }, isStateless, open) {
  const methods = isStateless ? STATELESS : WITH_HANDSHAKE;
  if (!Object.hasOwn(methods, method)) {
    const message = `Method not found: ${method.slice(0, 100)}`;
    throw new ProtocolError(isStateless ? 404 : 200, METHOD_NOT_FOUND, message);
  }
  const result = await methods[method](params, open, isStateless);
  if (!isStateless) return result;
  return { ...(CACHEABLE.test(method) && CACHE_HINTS), ...result, resultType: "complete" };
}
