// Stateless Streamable HTTP: each POST has one message or a small batch, and gets its answer as JSON.

import agreed from "./agreed.json" with { type: "json" };
import { Deployment } from "./deployment.js";
import { INTERNAL_ERROR, INVALID_REQUEST, ProtocolError, SiteError } from "./errors.js";
import { checkEnvelope, isStateless, readMessages } from "./messages.js";
import { resultOf } from "./methods.js";
import { webPlatform } from "./platform.js";
import { SiteTools } from "./tools.js";

/** @import {Message, Offer, Read} from "./types.js" */
/** @typedef {{status: number, body: object}} Reply */

const LOOPBACK = /^https?:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/;

/**
 * Another site's page must not use a visitor's browser to read a site that is not public. An editor's own
 * scheme is no web page. The request's Host proves nothing, since such a page can rebind its name.
 * @type {(origin: string) => boolean}
 */
const isTrusted = (origin) =>
  LOOPBACK.test(origin) ||
  /^(?!https?:)[a-z][\w+.-]*:/i.test(origin) ||
  agreed.assistantOrigins.includes(origin) ||
  Object.values(ADDRESSES).some((url) => url && URL.canParse(url) && new URL(url).origin === origin);

/** @type {(offers: Offer[], wanted: string | null) => Offer} */
function offerIn(offers, wanted) {
  const tagOf = (/** @type {string} */ language) => language.toLowerCase().replace("_", "-");
  const tag = tagOf(wanted ?? "");
  const near = offers.filter(
    ({ language }) => !tag || !language || tagOf(language).split("-")[0] === tag.split("-")[0],
  );
  if (near.length) return near.find(({ language }) => tagOf(language) === tag) ?? near[0];
  const known = offers.map(({ language }) => language).join(", ");
  throw new SiteError(`the site has no pages in '${tag.slice(0, 20)}'; give ?lang= one of: ${known}`);
}

/** @type {(error: unknown, id?: Message["id"]) => Reply} */
function failure(error, id) {
  const message = error instanceof SiteError ? error.message : "Internal error";
  if (!(error instanceof SiteError || error instanceof ProtocolError)) console.error(error);
  const known = error instanceof ProtocolError ? error : new ProtocolError(200, INTERNAL_ERROR, message);
  const { status, code, data } = known;
  return { status, body: { jsonrpc: "2.0", id: id ?? null, error: { code, message: known.message, data } } };
}

/** @type {(reply: Reply) => Response} */
const responseOf = ({ status, body }) => Response.json(body, { status });

/** @type {(message: Message, headers: Headers, open: () => Promise<SiteTools>) => Promise<Reply>} */
async function replyTo(message, headers, open) {
  try {
    const stateless = isStateless(message, headers);
    if (stateless) checkEnvelope(message, headers);
    const result = await resultOf(message, stateless, open);
    return { status: 200, body: { jsonrpc: "2.0", id: message.id, result } };
  } catch (error) {
    return failure(error, message.id);
  }
}

export class Endpoint {
  /** @type {Deployment | undefined} */
  #deployment;

  /** @type {(request: Request, read: Read) => Promise<Response>} */
  async respond(request, read) {
    const origin = request.headers.get("Origin");
    if (origin !== null && !isTrusted(origin)) {
      const message = "Pages of this origin may not call this endpoint.";
      return responseOf(failure(new ProtocolError(403, INVALID_REQUEST, message)));
    }
    const response = await this.#responseTo(request, read).catch((error) => responseOf(failure(error)));
    const { headers } = response;
    headers.set("Allow", "POST, OPTIONS");
    if (origin === null) return response;
    headers.set("Vary", "Origin");
    headers.set("Access-Control-Allow-Origin", origin);
    headers.set("Access-Control-Allow-Headers", "*");
    return response;
  }

  /** @type {(request: Request, read: Read) => Promise<Response>} */
  async #responseTo(request, read) {
    if (request.method === "OPTIONS") return new Response(null, { status: 204 });
    if (request.method !== "POST")
      return new Response("This is an MCP endpoint. Add its URL to your assistant.\n", { status: 405 });
    /** @type {Promise<SiteTools> | undefined} */
    let opened;
    const open = () => (opened ??= this.#open(new URL(request.url), read));
    const { messages, isBatch } = await readMessages(request);
    const replies = [];
    for (const message of messages)
      if (message.id !== undefined) replies.push(await replyTo(message, request.headers, open));
    if (!replies.length) return new Response(null, { status: 202 });
    return isBatch ? Response.json(replies.map(({ body }) => body)) : responseOf(replies[0]);
  }

  /** @type {(url: URL, read: Read) => Promise<SiteTools>} The request's URL may name a language. */
  async #open(url, read) {
    const platform = webPlatform(read);
    const deployment = await Deployment.current(platform, this.#deployment);
    this.#deployment = deployment;
    const offer = offerIn(deployment.index.offers, url.searchParams.get("lang"));
    const root = deployment.index.url?.replace(/\/?$/, "/") ?? `${url.origin}/`;
    return new SiteTools(deployment, offer, root, platform);
  }
}
