// `fetch`: values → request → reply → answer. It counts as a success only when the server says so.

import { failure, refusal } from "../base/messages.js";
import { parse } from "../base/nested.js";
import { censor, censorError, censorReply, MASK, textsToMask } from "../privacy/masking.js";
import { replaceSecretsIn } from "../privacy/secrets.js";
import { parseForTemplates } from "../templates/data.js";
import { evaluate } from "../templates/evaluate.js";
import { notesFor } from "../templates/notes.js";
import { problemsAtFields } from "./faults.js";
import { cutToFit, MAX_TOLD, mayHaveLostBody, readReply, shorten } from "./reply.js";
import { requestFor } from "./request.js";

/** @import {Behavior, Host, Outgoing, Reply, ReplyFile, Result, Spec, Tree, Values, View} from "../types.js" */
/** @typedef {{spec: Spec, values: Values, host: Host}} Submission */

/** After a gateway's error, the server behind it may still have acted. 520 and 524 are Cloudflare's. */
const FROM_A_GATEWAY = [502, 504, 520, 524];
const GATEWAY_TIMEOUTS = [504, 524];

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
    if (error.problems || error.plain) throw error;
    const secrets = textsToMask(spec, values);
    if (!secrets.some(Boolean)) throw error;
    // A template's error may quote a private value that a filter has changed, so the error is made anew from masks.
    try {
      const masked = replaceSecretsIn(spec, values, () => MASK);
      requestFor(spec, masked, host);
    } catch (again) {
      if (Object(again).at === error.at) throw censorError(again, secrets);
    }
    throw new Error(`${MASK} cannot be used in ${error.at ?? "the request"}`);
  }
}

/** @type {(submission: Submission, outgoing: Outgoing, secrets: string[]) => Promise<Reply>} */
async function send(submission, outgoing, secrets) {
  const { spec, host } = submission;
  /** @param {Reply} soFar */
  function show(soFar) {
    const view = viewOf(spec, censored(soFar, secrets));
    if (view) host.showProgress?.(view);
  }
  const reply = await host.send(outgoing, host.context?.signal, show).catch(({ name }) => {
    if (name === "Offline") throw failure(host.say("offline"));
    if (name === "Blocked") throw failure(host.say("insecure"));
    if (name === "PerhapsBlocked") throw unanswered(submission, "insecure");
    if (name === "TimeoutError") throw unanswered(submission, "timeout");
    throw unanswered(submission, "unreachable", host.say("unreachableInDetail"));
  });
  if (!reply.status) throw unanswered(submission, "redirected");
  return reply;
}

/** @type {(reply: Reply) => {reply: unknown, status: number}} */
const variablesOf = ({ status, text }) => ({
  reply: parse(text) === undefined ? text : parseForTemplates(text),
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
  if (successIf === undefined) {
    // Of a stream that was cut, each line that came whole is judged.
    const texts = reply.cut ? reply.text.split("\n").filter((line) => line[0] === "{") : [reply.text];
    return reply.status < 300 && !texts.some((text) => readReply(parse(text)).failed);
  }
  try {
    return Boolean(evaluateOver(submission, successIf, reply));
  } catch {
    return false; // The reply does not have the shape of a success.
  }
}

/** @type {(spec: Spec, reply: Reply) => boolean} Whether the part of a cut reply that never came could say that it failed. */
function lacksVerdict({ effect, fetch: { successIf } }, { status, text, isStream }) {
  if (status >= 300) return false;
  if (successIf !== undefined) return JSON.stringify(successIf).includes('["var","reply"]');
  const isUnfinishedObject = /^\s*({|$)/.test(text) && !isStream && !parse(text.split("\n", 1)[0]);
  // A read-only request shows the part that came, since nothing depends on its verdict.
  return isUnfinishedObject && effect !== "read-only";
}

/** @type {(reply: Reply) => boolean} */
const isWebPage = ({ isHtml, text }) => isHtml && parse(text) === undefined;

/** @type {(reply: Reply) => string} */
const excerptOf = (reply) => (isWebPage(reply) ? "" : shorten(reply.text));

/** @type {(reply: Reply, host: Host) => string} Passes on `Retry-After`, which is in seconds or a date. */
function whenToRetry({ headers }, { say }) {
  const retryAfter = new Map(headers).get("retry-after") ?? "";
  if (/^\d{1,9}$/.test(retryAfter)) return say("retryIn", { seconds: retryAfter });
  const time = Date.parse(retryAfter);
  return time ? say("retryAt", { time: new Date(time).toUTCString() }) : "";
}

/** @type {(status: number, host: Host) => string} */
function meaningOf(status, { say }) {
  const known = status >= 500 ? 500 : [401, 403, 404, 429].find((one) => one === status);
  return known ? say(`http${known}`) : "";
}

/** @type {(submission: Submission, reply: Reply) => Error} The error for a reply that reports a failure. */
function rejection({ spec, values, host }, reply) {
  const { status } = reply;
  const data = parse(reply.text);
  const { errors, message } = readReply(data);
  const problems = status < 500 && problemsAtFields(spec, values, errors);
  if (problems) return refusal(problems);
  const listed = errors.map(({ field, message }) => (field ? `${field}: ${message}` : message));
  const reason = shorten(listed.join("; ") || message || (data ? "" : excerptOf(reply)));
  const told = (/** @type {string[]} */ ...parts) =>
    [...parts, whenToRetry(reply, host)].filter(Boolean).join(" ");
  const inDetail = host.say("refusedInDetail", { status });
  // If we found no reason in the reply, the agent gets the reply itself.
  if (isPostedForm(spec))
    return failure(told(host.say("refused"), reason), told(inDetail, reason || excerptOf(reply)));
  const meaning = meaningOf(status, host);
  const technical = told(inDetail, reason || [meaning, excerptOf(reply)].join(" ").trim());
  return failure(viewOf(spec, reply) ? told(inDetail, reason || meaning) : technical, technical);
}

/** @type {(spec: Spec) => boolean} A contact form's reader wants thanks, and an API's reader wants the reply. */
const isPostedForm = ({ fetch: { isNative, method, encoding, success } }) =>
  Boolean(isNative) && method !== "get" && (encoding !== "json" || Boolean(success));

/** @type {(spec: Spec, reply: Reply) => View | undefined} The reply as it came, unless the form's reader wants only thanks. */
function viewOf(spec, reply) {
  const { status, text, file } = reply;
  const wantsThanks = isPostedForm(spec) || (spec.fetch.success && spec.fetch.method !== "get");
  if (wantsThanks || isWebPage(reply)) return undefined;
  const { headers, download } = spec.fetch.isDescribed ? reply : {};
  if (file) return { kind: "file", status, headers, ...file };
  return text || spec.fetch.isDescribed
    ? { kind: "reply", text, status, headers, download, isJson: parse(text) !== undefined }
    : undefined;
}

/** @type {(submission: Submission, reply: Reply, summary: string) => Result} The result without `fetch.answer`. */
function usualResult({ spec, host }, reply, summary) {
  const { status, text, file } = reply;
  const view = viewOf(spec, reply);
  if (file)
    return { text: host.say("file", { ...file }), summary, view: view ?? { kind: "file", status, ...file } };
  if (!text || isWebPage(reply)) return { text: summary, summary, view };
  if (reply.cut) {
    const why = `…\n\n[${host.say(reply.cut)}]`;
    return {
      text: text.slice(0, MAX_TOLD - why.length).replace(/[\ud800-\udbff]$/, "") + why,
      summary,
      view,
    };
  }
  const data = parse(text);
  if (isPostedForm(spec))
    return { text: shorten(text), summary, view: data ? undefined : { kind: "text", text: shorten(text) } };
  return { text: cutToFit(text, data !== undefined, host.say), summary, view };
}

/** @type {(submission: Submission, reply: Reply, summary: string) => Result} */
function resultOf(submission, reply, summary) {
  const { spec, host } = submission;
  if (spec.fetch.answer === undefined || reply.cut) return usualResult(submission, reply, summary);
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
function censored({ text, file, download, whole: _, ...rest }, secrets) {
  /** @type {(one?: ReplyFile) => ReplyFile | undefined} Its bytes stay the server's, since only the person gets them. */
  const relabelled = (one) =>
    one && { ...one, name: censor(one.name, secrets), type: censor(one.type, secrets) };
  const inNames = secrets.map((secret) => secret.toLowerCase()); // A browser gives the headers' names so.
  return {
    ...rest,
    text: rest.cut ? censor(text, secrets, true) : censorReply(text, secrets),
    file: relabelled(file),
    download: relabelled(download),
    headers: rest.headers?.map(([name, value]) => [censor(name, inNames), censor(value, secrets)]),
  };
}

/**
 * Judges the reply unmasked, since masking a short value could change a key such as "error".
 * @type {(submission: Submission, outgoing: Outgoing, received: Reply, refused: () => Error) => void}
 */
function throwUnlessSuccess(submission, outgoing, received, refused) {
  const { successIf, answersInHtml } = submission.spec.fetch;
  const { status, whole } = received;
  if (FROM_A_GATEWAY.includes(status)) {
    const reason = GATEWAY_TIMEOUTS.includes(status) ? "timeout" : "badGateway";
    throw unanswered(submission, reason, submission.host.say("refusedInDetail", { status }));
  }
  const judged = whole ? { ...received, text: whole, cut: undefined } : received;
  if (judged.cut && lacksVerdict(submission.spec, judged)) throw unanswered(submission, judged.cut);
  if (!succeeded(submission, judged)) throw refused();
  if (isWebPage(received) && !answersInHtml && successIf === undefined) throw unanswered(submission, "page");
  if (
    outgoing.method === "post" &&
    !answersInHtml &&
    mayHaveLostBody(outgoing.url, received, successIf !== undefined)
  )
    throw unanswered(submission, "turnedAway");
}

/** @type {(submission: Submission) => string} */
const thanksFor = ({ spec, values, host }) => `${evaluate(spec.fetch.success ?? "", values, host)}`;

/** @type {(submission: Submission, error: any, reply?: Reply) => Error} Puts the notes and the reply beside the error. */
function withWhatCame({ spec, values, host }, error, reply) {
  const isUsable = reply && !FROM_A_GATEWAY.includes(reply.status);
  const notes = notesFor(spec, values, host, outcomeOf(isUsable ? reply : undefined, true));
  return Object.assign(error, { beside: { ...notes, view: reply && viewOf(spec, reply) } });
}

/** @type {NonNullable<Behavior["act"]>} */
export async function request(spec, values, host) {
  const submission = { spec, values, host };
  // Tried before sending, so that an error in this template cannot make a success look like a failure.
  thanksFor(submission);
  const outgoing = outgoingFor(submission);
  /** @type {Reply | Error} */
  const received = await send(
    submission,
    outgoing,
    textsToMask(spec, values, undefined, outgoing.headers),
  ).catch((error) => error);
  return (_spec, shown, _host, typed) => {
    const telling = { spec, values: shown, host };
    if (!("status" in received)) throw withWhatCame(telling, received);
    // Masked before anything is cut, which could leave half of a private value.
    const reply = censored(received, textsToMask(spec, values, typed, outgoing.headers));
    try {
      throwUnlessSuccess(submission, outgoing, received, () => rejection(telling, reply));
    } catch (error) {
      throw withWhatCame(telling, error, reply);
    }
    const summary = thanksFor(telling) || readReply(parse(reply.text)).message || host.say("sent");
    const result = resultOf(telling, reply, reply.cut ? `${summary} ${host.say(reply.cut)}` : summary);
    return Object.assign(result, { outcome: outcomeOf(reply, false) });
  };
}
