// `handler`: the author's own module answers.

import { refusal } from "../base/messages.js";
import { isMapping } from "../base/nested.js";
import { isHuge, TypedNumber } from "../base/numbers.js";
import { censorError, censorProblems, censorReply, textsToMask } from "../privacy/masking.js";

/** @import {Behavior, HandlerModule, Host, Result, Spec, Values} from "../types.js" */

/** @type {(host: Host) => Promise<HandlerModule>} */
async function moduleOf(host) {
  const module = await host.handler();
  if (typeof module.default !== "function")
    throw new TypeError(`${host.urlOf("target")} has no function as its default export`);
  return module;
}

/** @type {(value: any) => unknown} A whole number that would be rounded becomes the text of its digits. */
function forHandler(value) {
  if (value instanceof TypedNumber) return isHuge(Number(value)) ? value.digits : Number(value);
  if (Array.isArray(value)) return value.map(forHandler);
  if (!isMapping(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, forHandler(member)]));
}

/** @type {(chosen: any) => unknown} The host's own file, or a list of them. */
const contentOf = (chosen) => (Array.isArray(chosen) ? chosen.map(contentOf) : chosen?.content);

/** @type {(error: any, secrets: string[]) => Error} */
const censored = (error, secrets) =>
  error?.problems ? refusal(censorProblems(error.problems, secrets)) : censorError(error, secrets);

/** @type {<T>(spec: Spec, values: Values, host: Host, run: (given: any) => T) => Promise<T>} Runs a function of the author's. */
async function withValues(spec, values, host, run) {
  const files = spec.fields.filter(({ kind }) => kind === "file").map(({ name }) => name);
  const given = Object.entries(values).map(([name, value]) => [
    name,
    files.includes(name) ? contentOf(value) : forHandler(value),
  ]);
  if (spec.settings) given.push(["settings", forHandler(host.settingsOf?.(values))]);
  try {
    return await run(Object.fromEntries(given));
  } catch (error) {
    throw censored(error, textsToMask(spec, values));
  }
}

/** @type {NonNullable<Behavior["validate"]>} */
export async function validateByHandler(spec, values, host) {
  const { validate } = await moduleOf(host);
  const problems = await withValues(spec, values, host, (given) => validate?.(given));
  return problems?.length ? censorProblems(problems, textsToMask(spec, values)) : [];
}

/** @type {(result: unknown, secrets: string[]) => Result} */
function resultOf(result, secrets) {
  const isCode = typeof result !== "string";
  const shown = censorReply(isCode ? (JSON.stringify(result, null, 2) ?? "") : result, secrets);
  return {
    text: isCode ? censorReply(JSON.stringify(result) ?? "null", secrets) : shown,
    view: shown ? { kind: "text", text: shown, isCode } : undefined,
  };
}

/** @type {NonNullable<Behavior["act"]>} */
export async function runHandler(spec, values, host) {
  const { default: handle } = await moduleOf(host);
  try {
    const result = await withValues(spec, values, host, (given) => handle(given, host.context));
    return (_spec, _values, _host, typed) => resultOf(result, textsToMask(spec, values, typed));
  } catch (error) {
    return (_spec, _values, _host, typed) => {
      throw censored(error, typed?.texts ?? []);
    };
  }
}
