// Finds the verdict, the message and the field errors in a server's JSON. Each service has its own keys.

/** The most characters of a reply that an agent gets. */
export const MAX_TOLD = 1500;

/** @type {(text: string) => string} */
export const shorten = (text) => (text.length > MAX_TOLD ? `${text.slice(0, MAX_TOLD - 1)}…` : text);

/** @type {(value: unknown) => boolean} */
const saysNo = (value) => /^(false|0|no|error|fail(ed|ure)?)$/i.test(`${value}`);

/** @type {(holder: any) => string} */
function textOf(holder) {
  const places = [holder?.message, holder?.msg, holder?.body?.message, holder?.detail, holder?.title, holder];
  return shorten(places.find((one) => one && typeof one === "string") ?? "");
}

/**
 * Errors come as a list, or as a mapping from each field to its messages.
 * @param {any} errors
 * @returns {import("./faults.js").Fault[]}
 */
function listed(errors) {
  // A number is a count, as in a job's report, and no verdict on the request.
  const isListed = Array.isArray(errors) || (errors && typeof errors === "string");
  const groups = errors?.constructor === Object ? Object.entries(errors) : [["", isListed ? errors : []]];
  const all = groups.flatMap(([key, group]) =>
    [group ?? []].flat().map((one) => ({
      // FastAPI's `loc` starts with where the field was sent, as in ["body", "email"].
      field: `${
        one?.field ??
        [one?.loc]
          .flat()
          .slice(1)
          .findLast((part) => typeof part === "string") ??
        key
      }`,
      // RFC 9457, JSON:API, Ajv and Zod.
      place:
        one?.loc ??
        one?.field ??
        one?.pointer ??
        one?.source?.pointer ??
        one?.source?.parameter ??
        one?.instancePath ??
        one?.path ??
        key,
      hasPart: one?.loc !== undefined,
      message: textOf(one) || textOf(one?.code), // GitHub gives only a code.
    })),
  );
  return all.slice(0, 20);
}

/** @param {any} reply */
export function readReply(reply) {
  const { error, errors, detail, success, ok, status, result } = reply ?? {};
  const named = listed(errors);
  const hasError =
    error && !/^(false|0|no|none|null|{}|\[])$/i.test(JSON.stringify(error).replaceAll('"', ""));
  // A `result` of false or 0 may be the very answer that was asked for.
  const isFailure =
    [success, ok].some(saysNo) ||
    [status, result].some((one) => /^(error|fail(ed|ure)?)$/i.test(`${one}`)) ||
    status === false;
  return {
    failed: Boolean(named.length || hasError || isFailure),
    isAffirmed:
      [success, ok].some((one) => /^(true|1)$/i.test(`${one}`)) ||
      [status, result].some((one) => /^(ok|success)$/i.test(`${one}`)),
    errors: named.length || !Array.isArray(detail) ? named : listed(detail),
    message: (hasError && textOf(error)) || textOf(reply),
  };
}
