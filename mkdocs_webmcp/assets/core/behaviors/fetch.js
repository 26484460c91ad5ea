// `fetch`: values → request → reply → answer. It counts as a success only when the server says so.

import { failure, refusal } from "../messages.js";
import { notesFor } from "../notes.js";
import { cutToFit, parse } from "../requests/json.js";
import { mayHaveLostBody } from "../requests/redirects.js";
import { readReply, shorten } from "../requests/reply.js";
import { requestFor } from "../requests/request.js";
import { censor, censorError, censorReply, secretsIn } from "../secrets.js";
import { parseForTemplates } from "../templates/data.js";
import { evaluate } from "../templates/evaluate.js";

/** @import {Host, Outgoing, Perform, Reply, Result, Spec, Tree, Values} from "../types.js" */
/** @typedef {{spec: Spec, values: Values, host: Host}} Submission */

/** After a gateway's error, the server behind it may still have acted. 520 and 524 are Cloudflare's. */
const FROM_A_GATEWAY = [502, 504, 520, 524];

/**
 * The error for a request that got no usable reply. Unless it only reads, the server may have acted on it.
 * @type {(submission: Submission, reason: string, technical?: string) => Error}
 */
function unanswered({ spec, host: { say } }, reason, technical = say(reason)) {
  if (spec.effect === "read-only") return failure(say(reason), technical);
  const error = failure(`${say(reason)} ${say("unknown")}`, `${technical} ${say("unknown")}`);
  return Object.assign(error, { isUnknown: true });
}

/** @type {(submission: Submission) => Outgoing} */
function outgoingFor({ spec, values, host }) {
  try {
    return requestFor(spec, values, host);
  } catch (/** @type {any} */ error) {
    // A template's error may quote a private value.
    throw error.problems || error.plain ? error : censorError(error, secretsIn(spec, values));
  }
}

/** @type {(submission: Submission, outgoing: Outgoing) => Promise<Reply>} */
async function send(submission, outgoing) {
  const { host } = submission;
  const reply = await host.send(outgoing, host.context?.signal).catch(({ name }) => {
    if (name === "Offline") throw failure(host.say("offline"));
    if (name === "TimeoutError") throw unanswered(submission, "timeout");
    throw unanswered(submission, "unreachable", host.say("unreachableInDetail"));
  });
  const { status, text } = reply;
  if (!status) throw unanswered(submission, "redirected");
  if (FROM_A_GATEWAY.includes(status))
    throw unanswered(submission, "timeout", host.say("refusedInDetail", { status }));
  if (text === null && status < 300) throw unanswered(submission, "tooLarge");
  return reply;
}

/** @type {(reply: Reply) => {reply: unknown, status: number}} */
const variablesOf = ({ status, text }) => ({
  reply: parse(text) === undefined ? (text ?? "") : parseForTemplates(`${text}`),
  status,
});

/** @type {(submission: Submission, tree: Tree, reply: Reply) => unknown} */
const evaluateOver = ({ values, host }, tree, reply) =>
  evaluate(tree, { ...values, ...variablesOf(reply) }, host);

/** @type {(reply: Reply | undefined, failed: boolean) => object} A reply is parsed only for a note that reads it. */
const outcomeOf = (reply, failed) => ({
  failed,
  status: reply?.status,
  get reply() {
    return reply && variablesOf(reply).reply;
  },
});

/** @type {(submission: Submission, reply: Reply) => boolean} */
function succeeded(submission, reply) {
  const { successIf } = submission.spec.fetch;
  if (successIf === undefined) return reply.status < 300 && !readReply(parse(reply.text)).failed;
  try {
    return Boolean(evaluateOver(submission, successIf, reply));
  } catch {
    return false; // The reply does not have the shape of a success.
  }
}

/** @type {(reply: Reply) => boolean} */
const isWebPage = ({ isHtml, text }) => isHtml && parse(text) === undefined;

/** @type {(reply: Reply) => string} */
const excerptOf = (reply) => (isWebPage(reply) ? "" : shorten(reply.text ?? ""));

/** @type {(reply: Reply, host: Host) => string} Passes on `Retry-After`, which is in seconds or a date. */
function whenToRetry({ retryAfter = "" }, { say }) {
  if (/^\d{1,9}$/.test(retryAfter)) return say("retryIn", { seconds: retryAfter });
  const time = Date.parse(retryAfter);
  return time ? say("retryAt", { time: new Date(time).toUTCString() }) : "";
}

/** @type {(status: number, host: Host) => string} */
function meaningOf(status, { say }) {
  const known = status >= 500 ? 500 : [401, 403, 404, 429].find((one) => one === status);
  return known ? say(`http${known}`) : "";
}

/** @type {(submission: Submission, reply: Reply) => Error} The error for a reply that says no. */
function rejection({ spec, values, host }, reply) {
  const { status } = reply;
  const data = parse(reply.text);
  const { errors, message } = readReply(data);
  if (status < 500 && errors.some(({ field }) => Object.hasOwn(values, field))) return refusal(errors);
  const listed = errors.map(({ field, message }) => (field ? `${field}: ${message}` : message));
  const reason = shorten(listed.join("; ") || message || (data ? "" : excerptOf(reply)));
  const told = (/** @type {string[]} */ ...parts) =>
    [...parts, whenToRetry(reply, host)].filter(Boolean).join(" ");
  const inDetail = host.say("refusedInDetail", { status });
  // If we found no reason in the reply, the agent gets the reply itself.
  if (isPostedForm(spec))
    return failure(told(host.say("refused"), reason), told(inDetail, reason || excerptOf(reply)));
  return failure(told(inDetail, reason || [meaningOf(status, host), excerptOf(reply)].join(" ").trim()));
}

/** @type {(spec: Spec) => boolean} A contact form's reader wants thanks, and an API's reader wants the reply. */
const isPostedForm = ({ fetch: { isNative, method, encoding, success } }) =>
  Boolean(isNative) && method !== "get" && (encoding !== "json" || Boolean(success));

/** @type {(submission: Submission, reply: Reply, summary: string) => Result} The result without `fetch.answer`. */
function usualResult({ spec, host }, reply, summary) {
  const { status, text, file } = reply;
  if (file) return { text: host.say("file", { ...file }), summary, view: { kind: "file", status, ...file } };
  if (!text || isWebPage(reply)) return { text: summary, summary };
  const data = parse(text);
  if (isPostedForm(spec))
    return { text: shorten(text), summary, view: data ? undefined : { kind: "text", text: shorten(text) } };
  const isJson = data !== undefined;
  const thanksOnly = spec.fetch.success && spec.fetch.method !== "get";
  const view = thanksOnly ? undefined : { kind: /** @type {const} */ ("reply"), text, status, isJson };
  return { text: cutToFit(text, isJson, host.say), summary, view };
}

/** @type {(submission: Submission, reply: Reply, summary: string) => Result} */
function resultOf(submission, reply, summary) {
  const { spec, host } = submission;
  if (spec.fetch.answer === undefined) return usualResult(submission, reply, summary);
  try {
    const text = `${evaluateOver(submission, spec.fetch.answer, reply)}`.replace(/\n$/, "");
    const { view } = reply.file ? usualResult(submission, reply, summary) : {};
    return { text: cutToFit(text, false, host.say), summary, view: view ?? { kind: "reply", text } };
  } catch (error) {
    // The request succeeded. Reporting an error here would invite the agent to send it again.
    const warning = host.say("unformatted", { reason: Object(error).message });
    const usual = usualResult(submission, reply, summary);
    return { ...usual, text: `${usual.text}\n\n${warning}`, summary: warning };
  }
}

/** @type {(reply: Reply, secrets: string[]) => Reply} */
function censored({ text, file, ...rest }, secrets) {
  const safeFile = file && { ...file, name: censor(file.name, secrets), type: censor(file.type, secrets) };
  return { ...rest, text: text && censorReply(text, secrets), file: safeFile };
}

/** @type {(submission: Submission, outgoing: Outgoing, received: Reply, reply: Reply) => void} `reply` is the masked one. */
function throwUnlessSuccess(submission, outgoing, received, reply) {
  const { successIf, answersInHtml } = submission.spec.fetch;
  // Judged unmasked: masking a short private value could change a key such as "error".
  if (!succeeded(submission, received)) throw rejection(submission, reply);
  if (isWebPage(reply) && !answersInHtml && successIf === undefined) throw unanswered(submission, "page");
  if (
    outgoing.method === "post" &&
    !answersInHtml &&
    mayHaveLostBody(outgoing.url, received, successIf !== undefined)
  )
    throw unanswered(submission, "turnedAway");
}

/** @type {Perform} */
export async function request(spec, values, host) {
  const submission = { spec, values, host };
  const { success } = spec.fetch;
  // Evaluated before sending, so that an error in this template cannot make a success look like a failure.
  const thanks = `${evaluate(success ?? "", values, host)}`;
  const outgoing = outgoingFor(submission);
  let reply;
  try {
    const received = await send(submission, outgoing);
    // Masked before anything is cut, which could leave half of a private value.
    reply = censored(received, secretsIn(spec, values));
    throwUnlessSuccess(submission, outgoing, received, reply);
  } catch (/** @type {any} */ error) {
    throw Object.assign(error, { beside: notesFor(spec, values, host, outcomeOf(reply, true)) });
  }
  const result = resultOf(
    submission,
    reply,
    thanks || readReply(parse(reply.text)).message || host.say("sent"),
  );
  return Object.assign(result, { outcome: outcomeOf(reply, false) });
}
