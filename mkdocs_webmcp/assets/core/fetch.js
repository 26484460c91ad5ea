// `fetch`: one request, which counts as a success only when the server says so.

import { failure, refusal } from "./messages.js";
import { readReply, shorten } from "./reply.js";

/** A gateway's error says nothing of what the server behind it did. 520 and 524 are Cloudflare's. */
const FROM_A_GATEWAY = [502, 504, 520, 524];

/** @type {(text: string) => any} */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** @type {import("./types.js").Needs["perform"]} */
export async function request({ fetch: { method, success, answersInHtml } }, values, needs) {
  const { send, context, say } = needs;
  // Before the request, so that a fault in the template cannot make a success look like a failure.
  const thanks = Array.isArray(success) ? `${needs.evaluate(success, values, needs)}` : success;
  /** @type {(reason: string, technical?: string) => Error} The server may have acted all the same. */
  const unknown = (reason, technical = say(reason)) =>
    failure(`${say(reason)} ${say("unknown")}`, `${technical} ${say("unknown")}`);

  const { status, isHtml, text } = await send(values, context?.signal).catch(({ name }) => {
    if (name === "Offline") throw failure(say("offline"));
    throw name === "TimeoutError" ? unknown("timeout") : unknown("unreachable", say("unreachableInDetail"));
  });
  const reply = parse(text ?? "");
  const isPage = reply === undefined && isHtml;
  const told = isPage ? "" : shorten(text ?? "");
  const { failed, errors, message } = readReply(reply);

  if (FROM_A_GATEWAY.includes(status)) throw unknown("timeout", say("refusedInDetail", { status }));
  if (status >= 300 || failed) {
    if (status < 500 && errors.some(({ field }) => Object.hasOwn(values, field))) throw refusal(errors);
    const listed = errors.map(({ field, message }) => (field ? `${field}: ${message}` : message));
    const reason = shorten(listed.join("; ") || message || (reply ? "" : told));
    // Without a reason that we can read, the agent may find one in the reply.
    throw failure(
      `${say("refused")} ${reason}`.trim(),
      `${say("refusedInDetail", { status })} ${reason || told}`.trim(),
    );
  }
  if (text === null) throw unknown("tooLarge");
  if (isPage && !answersInHtml) throw unknown("page");
  const summary = thanks || message || say("sent");
  return {
    text: told || summary,
    summary,
    view: told && (method === "get" || !reply) ? { text: told } : undefined,
  };
}
