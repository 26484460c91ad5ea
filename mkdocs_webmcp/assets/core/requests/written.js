// A call's request as a `curl` command, for an assistant that cannot use the form. Nothing is sent.

import { examine } from "../answer.js";
import { answerFor, refusal } from "../base/messages.js";
import { rootOf } from "../base/nested.js";
import { withCallValues } from "../call.js";
import { withSettled } from "../conditions/apply.js";
import { clearedPaths } from "../fields/cleared.js";
import { schemaOf } from "../fields/schema.js";
import { ownArguments } from "../served.js";
import { changesIn } from "./changes.js";
import { commandOf } from "./curl.js";

/** @import {Answer, Host, Settled, Spec, Values} from "../types.js" */
/** @import {Command} from "./curl.js" */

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

/** @type {(spec: Spec, command: Command, values: Values) => string[]} */
function whatToFillIn({ fields }, { blanks }, values) {
  const variables = blanks.filter((one) => typeof one !== "string");
  const named = (/** @type {boolean} */ isOptional) =>
    variables.filter((one) => !!one.isOptional === isOptional).map((one) => one.variable);
  const server = fields.find((field) => field.server);
  return [
    sentence("Secrets are never written out. Set these shell variables first", named(false)),
    sentence("These shell variables are credentials, each sent only if it is set", named(true)),
    sentence(
      "Replace these placeholders",
      blanks.filter((one) => typeof one === "string"),
    ),
    sentence(
      "Other servers of this API",
      server?.options?.filter((option) => option && option !== values[server.name]) ?? [],
    ),
  ];
}

/** @type {(spec: Spec, values: Values, host: Host) => string} */
function whatItClears(spec, values, host) {
  if (spec.effect === "read-only") return "";
  const paths = clearedPaths(spec.fields, changesIn(spec, values, host));
  return paths.length ? host.say("clears", { fields: paths.join(", ") }) : "";
}

/** @type {(spec: Spec, settled: Settled, host: Host) => Promise<string>} */
async function textFor(spec, settled, host) {
  const command = await commandOf(spec, host.turn?.entered ?? {}, host);
  // Only making the request shows that a value in its path is empty.
  const missing = command.needed.filter((path) => !isPrivate(spec, path));
  if (missing.length) throw refusal(missing.map((field) => ({ field, message: host.say("needed") })));
  const parts = [
    fenced(command.text),
    ...whatToFillIn(spec, command, settled.values),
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
    return objection ?? textFor(spec, settled, host).then((text) => ({ status: "ok", text }), answerFor);
  });
