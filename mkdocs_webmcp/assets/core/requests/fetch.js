// `fetch`: values → request → reply → answer. It counts as a success only when the server says so.

import { failure, refusal } from "../messages.js";
import { readReply, shorten } from "./reply.js";

/** @import {Needs, Outgoing, Reply, Result, Spec, Values} from "../types.js" */

/**
 * @typedef {object} Steps where an API call differs from a posted form
 * @property {(spec: Spec, values: Values, needs: Needs) => Outgoing} request
 * @property {(reply: Reply) => Reply} [censor]
 * @property {(reply: Reply) => boolean | undefined} [succeeded] overrides the built-in verdict, unless undefined
 * @property {(reply: Reply, usual: Result) => Result} [present]
 */

/** After a gateway's error, the server behind it may still have acted. 520 and 524 are Cloudflare's. */
const FROM_A_GATEWAY = [502, 504, 520, 524];

/** @type {(text: string | null) => any} */
export function parse(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/** @type {(spec: Spec, values: Values, needs: Needs, steps: Steps) => Promise<Result>} */
export async function exchange(spec, values, needs, steps) {
  const { success, answersInHtml } = spec.fetch;
  const { send, context, say } = needs;
  // Evaluated before sending, so that an error in this template cannot make a success look like a failure.
  const thanks = Array.isArray(success) ? `${needs.evaluate(success, values, needs)}` : success;
  /** @type {(reason: string, technical?: string) => Error} An error after which the server may have acted. */
  const unknown = (reason, technical = say(reason)) =>
    failure(`${say(reason)} ${say("unknown")}`, `${technical} ${say("unknown")}`);

  const received = await send(steps.request(spec, values, needs), context?.signal).catch(({ name }) => {
    if (name === "Offline") throw failure(say("offline"));
    throw name === "TimeoutError" ? unknown("timeout") : unknown("unreachable", say("unreachableInDetail"));
  });
  const reply = steps.censor?.(received) ?? received;
  const { status, text } = reply;
  const data = parse(text);
  const isPage = data === undefined && reply.isHtml;
  const told = isPage ? "" : shorten(text ?? "");
  const { failed, errors, message } = readReply(data);

  if (!status) throw unknown("redirected");
  if (FROM_A_GATEWAY.includes(status)) throw unknown("timeout", say("refusedInDetail", { status }));
  if (text === null && status < 300) throw unknown("tooLarge");
  // Judged uncensored: masking a short private value could change a key such as "error".
  const verdict = steps.succeeded?.(received);
  if (!(verdict ?? (status < 300 && !failed))) {
    if (status < 500 && errors.some(({ field }) => Object.hasOwn(values, field))) throw refusal(errors);
    const listed = errors.map(({ field, message }) => (field ? `${field}: ${message}` : message));
    const reason = shorten(listed.join("; ") || message || (data ? "" : told));
    // If we found no reason in the reply, the agent gets the reply itself.
    throw failure(
      `${say("refused")} ${reason}`.trim(),
      `${say("refusedInDetail", { status })} ${reason || told}`.trim(),
    );
  }
  if (isPage && !answersInHtml && !verdict) throw unknown("page");
  const summary = thanks || message || say("sent");
  const usual = { text: told || summary, summary, view: told && !data ? { text: told } : undefined };
  return steps.present?.(reply, usual) ?? usual;
}

/** @type {Needs["perform"]} */
export const postForm = (spec, values, needs) =>
  exchange(spec, values, needs, {
    request: ({ fetch: { encoding } }) => ({
      url: needs.urlOf("action"),
      headers: {},
      body: encoding === "json" ? JSON.stringify(values) : needs.entries(),
    }),
  });
