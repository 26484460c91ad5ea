// A request as a `curl` command. It is made like the real one, from values in which a random mark stands for each
// secret and each missing value. No encoding changes a mark, and no agent can guess one.

import { isMissing } from "../base/messages.js";
import { isMapping, memberOf, pathTo, rootOf, typeOf } from "../base/nested.js";
import { applyAnyConditions, withSettled } from "../conditions/apply.js";
import { isSecret, replaceSecrets } from "../privacy/secrets.js";
import { loadData } from "../templates/data.js";
import { requestFor, serverAt } from "./request.js";
import { variableFor, wordOf } from "./shell.js";

/** @import {Field, Host, Outgoing, Pair, Result, Spec, Value, Values} from "../types.js" */
/** @import {Within} from "./shell.js" */
/** @typedef {string | {variable: string, isOptional?: boolean, isNumber?: boolean}} Meaning a placeholder, or a variable */
/** @typedef {[option: string, start: string, value: string, within?: Within]} Argument */

/** @type {(text: string) => string} In curl's own quotes, within the value of -F. */
const inQuotes = (text) => `"${text.replace(/["\\]/g, "\\$&")}"`;

/** @type {(name: string) => string} To curl, "-" is the standard input. */
const fileAt = (name) => (name === "-" ? "./-" : name);

/** @type {(pair: Pair) => Argument} With --form-string, a value may begin with @ or <. */
function partOf([name, value, type]) {
  if (typeof value !== "string") return ["-F", `${name}=`, `@${inQuotes(fileAt(value.name))};type=${type}`];
  return type
    ? ["-F", `${name}=`, `${inQuotes(value)};type=${type}`, "string"]
    : ["--form-string", `${name}=`, value];
}

/** @type {(header: [string, string]) => Argument} To curl, "Name:" removes a header, and "Name;" sends it empty. */
const headerOf = ([name, value]) => ["-H", value ? `${name}: ` : `${name};`, value];

/**
 * Takes out the pairs that hold a secret, which curl has to encode.
 * @type {(pairs: string, option: string, hasSecret: (text: string) => boolean) => [rest: string, Argument[]]}
 */
function withoutSecrets(pairs, option, hasSecret) {
  const all = pairs.split("&");
  const taken = all.filter(hasSecret).map((pair) => {
    const at = pair.indexOf("=") + 1;
    return /** @type {Argument} */ ([
      option,
      pair.slice(0, at),
      decodeURIComponent(pair.slice(at).replaceAll("+", " ")),
    ]);
  });
  return [all.filter((pair) => !hasSecret(pair)).join("&"), taken];
}

/** @type {(outgoing: Outgoing, hasSecret: (text: string) => boolean) => Argument[]} */
function bodyOf({ method, body, encoding }, hasSecret) {
  // A browser says so for these two methods, and some servers insist on it. `--data ''` would add a Content-Type.
  if (body === undefined) return ["post", "put"].includes(method) ? [["-H", "Content-Length: ", "0"]] : [];
  if (Array.isArray(body)) return body.map(partOf);
  if (typeof body !== "string") return [["--data-binary", "@", fileAt(body.name)]];
  if (encoding !== "form") return [["--data-raw", "", body, encoding === "json" ? "string" : undefined]];
  const [rest, secret] = withoutSecrets(body, "--data-urlencode", hasSecret);
  return rest || !secret.length ? [["--data-raw", "", rest], ...secret] : secret;
}

/** @type {(field: Field, value: unknown) => boolean} Whether a value from a schema needs no mark: it is blank, or not of its field's shape. */
function staysAsItIs({ judged, fields, of }, value) {
  if (!judged) return false;
  if (fields) return !isMapping(value);
  return of ? !Array.isArray(value) : value === null || value === "";
}

/** @type {(spec: Spec, values: Values, needed: string[], markFor: (meaning: Meaning) => string) => Values} */
function withMarks({ fields, fetch }, values, needed, markFor) {
  /** @type {Set<string>} */
  const variables = new Set();
  const inHeaders = [
    ...(fetch.basic ?? []),
    ...(fetch.headers ?? []).filter((one) => one.isOptional).flatMap((one) => one.fields),
  ];

  /** @type {(field: Field, name: string) => Value} The least that the field must have, in placeholders. */
  function blankOf(field, name) {
    const required = field.fields?.filter((member) => member.required);
    if (required) return Object.fromEntries(required.map((one) => [one.name, blankOf(one, one.name)]));
    if (field.of) return [blankOf(field.of, name)];
    const mark = markFor(`<${name}>`);
    if (field.kind === "file") return { name: mark, type: "" };
    return field.kind === "choices" ? [mark] : mark;
  }

  /** @type {(secret: unknown, path: string, isOptional?: boolean) => string} */
  function variableAt(secret, path, isOptional = false) {
    let variable = variableFor(path);
    while (variables.has(variable)) variable += "_";
    variables.add(variable);
    return markFor({ variable, isOptional, isNumber: typeOf(secret) === "number" });
  }

  /** @type {(field: Field, given: any, path: string) => Value} */
  function marked(field, given, path) {
    const { name, of, fields } = field;
    const value = Number.isNaN(given) ? undefined : given;
    const isNeeded = needed.includes(path);
    const withVariables = () => replaceSecrets(field, value, (secret, at) => variableAt(secret, at), path);
    if (!needed.some((one) => rootOf(one, [path])) && staysAsItIs(field, value)) return withVariables();
    if (isSecret(field) && typeOf(value) !== "string" && value !== undefined && !isNeeded)
      return withVariables();
    if (fields) return membersOf(fields, value, path);
    if (of && !value?.length && isNeeded) return [blankOf(of, name)];
    if (of)
      return value?.map((/** @type {Value} */ row, /** @type {number} */ at) =>
        marked(of, row, pathTo(path, at)),
      );
    const isOptional = value === undefined && !isNeeded;
    // An empty credential that can stand apart is written so that it is sent once its variable is set.
    const standsApart = field.private && (inHeaders.includes(name) || field.send?.in === "query");
    if (isSecret(field) && value !== false && (!isOptional || standsApart))
      return variableAt(value, path, isOptional);
    return isNeeded && value !== false ? blankOf(field, name) : withVariables();
  }

  /** @type {(members: Field[], holder: unknown, path: string) => Values} */
  const membersOf = (members, holder, path) =>
    Object.fromEntries(
      members
        .map((member) => [
          member.name,
          marked(member, memberOf(holder, member.name), pathTo(path, member.name)),
        ])
        .filter(([, value]) => !path || value !== undefined),
    );

  return { ...values, ...membersOf(fields, values, "") };
}

/** @type {(spec: Spec, values: Values, needed: string[], host: Host) => {all: Argument[], word: (argument: Argument) => string}} */
function argumentsOf(spec, given, needed, host) {
  const { server, basic, method } = spec.fetch;
  const key = `Zq${Math.random().toString(36).slice(2)}`;
  /** @type {Meaning[]} */
  const meanings = [];
  const markFor = (/** @type {Meaning} */ meaning) => `${key}${meanings.push(meaning) - 1}Q`;
  /** @type {(text: string) => Meaning[]} */
  const piecesOf = (text) =>
    text.split(new RegExp(`${key}(\\d+)Q`)).map((part, at) => (at % 2 ? meanings[Number(part)] : part));
  const hasSecret = (/** @type {string} */ text) => piecesOf(text).some((piece) => typeof piece !== "string");

  /** @type {(outgoing: Outgoing) => Outgoing} A mark is a text, which JSON has put in quotes. */
  function withBareNumbers(outgoing) {
    if (outgoing.encoding !== "json" || typeof outgoing.body !== "string") return outgoing;
    const body = outgoing.body.replace(new RegExp(`"(${key}(\\d+)Q)"`, "g"), (quoted, mark, at) =>
      Object(meanings[at]).isNumber ? mark : quoted,
    );
    return { ...outgoing, body };
  }

  const values = withMarks(spec, given, needed, markFor);
  const start = server && (serverAt(given[server], host) ?? markFor(`<${server}>`));
  const outgoing = requestFor({ ...spec, fetch: { ...spec.fetch, basic: undefined } }, values, host, start);
  const [path, query = ""] = outgoing.url.split(/\?(.*)/);
  // A browser encodes the apostrophes in a query.
  const [open, secret] = withoutSecrets(query.replaceAll("'", "%27"), "--url-query", hasSecret);
  const url = path + (open && `?${open}`);
  const body = bodyOf(withBareNumbers(outgoing), hasSecret);
  const verb = method === "head" ? "--head " : method === "get" ? "" : `-X ${method.toUpperCase()} `;
  const mayHaveBrackets = /[[\]{}]/.test(url) || hasSecret(url);
  /** @type {Argument[]} */
  const all = [
    [`curl ${verb}${mayHaveBrackets ? "--globoff" : ""}`.trim(), "", url, "path"],
    ...secret,
    ...(basic ? [/** @type {Argument} */ (["-u", "", basic.map((name) => values[name]).join(":")])] : []),
    ...Object.entries(outgoing.headers).map(headerOf),
    ...body,
  ];
  return { all, word: (argument) => lineOf(argument, piecesOf(argument[1] + argument[2])) };
}

/** @type {(argument: Argument, pieces: Meaning[]) => string} */
function lineOf([option, , , within], pieces) {
  const word = wordOf(pieces, within);
  const variables = pieces.filter((piece) => typeof piece !== "string");
  if (!variables.length || !/^(-H|-u|--url-query)$/.test(option) || !variables.every((one) => one.isOptional))
    return `${option} ${word}`;
  // zsh makes one word of each expansion.
  const ifSet = (/** @type {string} */ text) => `\${${variables[0].variable}:+${text}}`;
  return option[1] === "-" ? `${ifSet(option)} ${ifSet(word)}` : ifSet(option + word);
}

/** @type {(spec: Spec, values: Values, needed: string[], host: Host) => string} */
function textOf(spec, values, needed, host) {
  try {
    const shown = { ...host, turn: { ...host.turn, needed } };
    const [first, second] = [0, 1].map(() => argumentsOf(spec, values, needed, shown));
    const lines = first.all.map((argument, at) => {
      const line = first.word(argument);
      if (second.all[at] && line === second.word(second.all[at])) return line;
      // A template has changed a mark, as b64encode does. One variable then stands for all that it made.
      const [option, start] = argument;
      const name = start.replace(/\W+$/, "") || (at ? "body" : "url");
      return `${option} ${wordOf([start, { variable: `${variableFor(name)}_VALUE` }])}`;
    });
    return lines.join(" \\\n  ");
  } catch (/** @type {any} */ error) {
    const [{ field = "", code = "" } = {}] = error.problems ?? [];
    if (code !== "needed" || needed.includes(field)) throw error;
    return textOf(spec, values, [...needed, field], host);
  }
}

/** @type {(spec: Spec, values: Values, host: Host) => Promise<Result>} The values need not be valid. */
export async function commandFor(spec, entered, outer) {
  const host = { ...outer, turn: { entered, ...outer.turn } };
  let text;
  try {
    await loadData(spec, host);
    const { problems, failure, ...settled } = applyAnyConditions(spec, entered, host);
    if (failure) throw failure.error;
    const needed = problems.filter(isMissing).map(({ field }) => field);
    text = textOf(spec, settled.values, needed, withSettled(spec, host, settled));
  } catch (error) {
    // A comment, since the person may copy it. A template's error may quote a mark.
    const reason = `${Object(error).message}`.replace(/Zq[a-z\d]+Q/g, "…").replace(/\s+/g, " ");
    text = `# ${host.say("noCommand", { reason })}`;
  }
  return { text, view: { kind: "command", text } };
}
