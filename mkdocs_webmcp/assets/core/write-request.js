// A call's request as a `curl` command, for an assistant that cannot use the form. Nothing is sent.

import { examine } from "./answer.js";
import { answerFor, refusal } from "./base/messages.js";
import { rootOf } from "./base/nested.js";
import { withCallValues } from "./call.js";
import { withSettled } from "./conditions/apply.js";
import { clearedPaths } from "./fields/cleared.js";
import { schemaOf } from "./fields/schema.js";
import { changesIn } from "./requests/changes.js";
import { commandOf, standsApart } from "./requests/curl.js";
import { writesEmptyList } from "./requests/request.js";
import { ownArguments } from "./served.js";

/** @import {Answer, Host, Settled, Spec, Values} from "./types.js" */
/** @import {Command} from "./requests/curl.js" */

/** @type {(spec: Spec, path: string) => boolean} Whether only the person can give this value. */
function isPrivate({ fields }, path) {
  const root = rootOf(
    path,
    fields.map(({ name }) => name),
  );
  return fields.some((field) => field.name === root && field.private);
}

/** @type {(command: string) => string} No value in the command can end the fence. */
function fenced(command) {
  const longest = (command.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}sh\n${command}\n${fence}`;
}

/** @type {(start: string, items: string[]) => string} Empty without items. */
const sentence = (start, items) => (items.length ? `${start}: ${[...new Set(items)].join(", ")}.` : "");

/** @type {(command: Command) => string[]} The command, and what is left to fill in. */
function paragraphsOf({ text, blanks }) {
  const variables = blanks.filter((one) => typeof one !== "string");
  const named = (/** @type {boolean} */ isOptional) =>
    variables.filter((one) => !!one.isOptional === isOptional).map((one) => one.variable);
  return [
    fenced(text),
    sentence("Secrets are never written out. Set these shell variables first", named(false)),
    sentence("These shell variables are optional", named(true)),
    sentence(
      "Replace these placeholders",
      blanks.filter((one) => typeof one === "string"),
    ),
  ];
}

/** @type {(spec: Spec, values: Values) => string} */
function otherServers({ fields }, values) {
  const { name = "", options = [] } = fields.find((field) => field.server) ?? {};
  return sentence(
    "Other servers of this API",
    options.filter((option) => option && option !== values[name]),
  );
}

/**
 * No argument can add an optional file, or a password in the body. So a second command shows where they go.
 * @type {(spec: Spec, command: Command, entered: Values, host: Host) => Promise<string[]>}
 */
async function withPrivateExtras(spec, command, entered, host) {
  const extras = spec.fields.filter(
    (field) => field.private && !field.required && !field.server && !standsApart(spec.fetch, field),
  );
  if (!extras.length) return [];
  const fields = spec.fields.map((field) => (extras.includes(field) ? { ...field, required: true } : field));
  const fuller = await commandOf({ ...spec, fields }, entered, host);
  const added = fuller.needed.filter((path) => !command.needed.includes(path));
  if (fuller.text === command.text) return [];
  return [
    `To also send ${added.join(", ")}, which no argument can give, use this instead:`,
    ...paragraphsOf(fuller),
  ];
}

/** @type {(spec: Spec, values: Values, host: Host) => string} */
function whatItClears(spec, values, host) {
  if (spec.effect === "read-only") return "";
  // Without a schema, an empty value clears something only in a PATCH, or where the author sends null for it.
  const fields = spec.fields.filter(
    ({ judged, rest, send }) => judged || rest || spec.fetch.method === "patch" || send?.ifEmpty === "null",
  );
  const changes = changesIn(spec, values, host);
  const isEmptyList = (/** @type {unknown} */ value) => Array.isArray(value) && !value.length;
  const unsent = fields.filter((field) => isEmptyList(changes[field.name]) && !writesEmptyList(spec, field));
  const paths = clearedPaths(
    fields.filter((field) => !unsent.includes(field)),
    changes,
  );
  return [
    paths.length ? host.say("clears", { fields: paths.join(", ") }) : "",
    sentence(
      "This request cannot hold an empty list, so it leaves out",
      unsent.map(({ name }) => name),
    ),
  ]
    .filter(Boolean)
    .join(" ");
}

/** @type {(spec: Spec, entered: Values, settled: Settled, host: Host) => Promise<string>} */
async function textFor(spec, entered, settled, host) {
  const command = await commandOf(spec, entered, host);
  // Only making the request shows that a value in its path is empty.
  const missing = command.needed.filter((path) => !isPrivate(spec, path));
  if (missing.length) throw refusal(missing.map((field) => ({ field, message: host.say("needed") })));
  const parts = [
    ...paragraphsOf(command),
    ...(await withPrivateExtras(spec, command, entered, host)),
    otherServers(spec, settled.values),
    whatItClears(spec, settled.values, withSettled(spec, host, settled)),
    ...(settled.remarks ?? []),
  ];
  return parts.filter(Boolean).join("\n\n");
}

/** @type {(spec: Spec, input: object, host: Host) => Promise<Answer>} Checks the arguments as the form does. */
export const writeRequest = (spec, input, outer) =>
  withCallValues(spec, ownArguments(input, {}, schemaOf(spec)), outer, async (entered, inCall) => {
    const host = { ...inCall, turn: { ...inCall.turn, entered } };
    // The command has a variable or a placeholder for each private value.
    const counts = (/** @type {{field: string}} */ { field }) => !isPrivate(spec, field);
    const { objection, ...settled } = await examine(spec, entered, host, undefined, counts);
    return (
      objection ?? textFor(spec, entered, settled, host).then((text) => ({ status: "ok", text }), answerFor)
    );
  });
