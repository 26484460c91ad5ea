// A request as a `curl` command. It is made like the real one, from values in which a random mark stands for each
// secret and each missing value. No encoding changes a mark, and no agent can guess one.

import { failure, isMissing } from "../base/messages.js";
import { isMapping, memberOf, parse, pathTo, rootOf, typeOf } from "../base/nested.js";
import { applyAnyConditions, withSettled } from "../conditions/apply.js";
import { isSecret, replaceSecrets } from "../privacy/secrets.js";
import { loadData } from "../templates/data.js";
import { requestFor, serverAt } from "./request.js";
import { variableFor, wordOf } from "./shell.js";

/** @import {Field, Host, Outgoing, Pair, Result, Spec, Value, Values} from "../types.js" */
/** @import {Within} from "./shell.js" */
/** @typedef {string | {variable: string, isOptional?: boolean, takesLines?: boolean}} Meaning a placeholder, or a variable */
/** @typedef {(meaning: Meaning, isBare?: boolean) => string} MarkFor a bare one has no quotes in JSON */
/** @typedef {{text: string, blanks: Meaning[], needed: string[]}} Command with what is left to fill in, and the paths that lack a value */
/** @typedef {[option: string, start: string, value: string, within?: Within[]]} Argument */

/** @type {(text: string) => string} In curl's own quotes, within the value of -F. */
const inQuotes = (text) => `"${text.replace(/["\\]/g, "\\$&")}"`;

/** @type {(name: string) => string} To curl, "-" is the standard input. */
const fileAt = (name) => (name === "-" ? "./-" : name);

/** @type {(text: string) => Within[]} An object in a form or a query is written as JSON. */
const jsonIn = (text) => (parse(text) === undefined ? [] : ["json"]);

/** @type {(pair: Pair) => Argument} With --form-string, a value may begin with @ or <. */
function partOf([name, value, type]) {
  if (typeof value !== "string") return ["-F", `${name}=`, `@${inQuotes(fileAt(value.name))};type=${type}`];
  return type
    ? ["-F", `${name}=`, `${inQuotes(value)};type=${type}`, [...jsonIn(value), "part"]]
    : ["--form-string", `${name}=`, value, jsonIn(value)];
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
    const value = decodeURIComponent(pair.slice(at).replaceAll("+", " "));
    return /** @type {Argument} */ ([option, pair.slice(0, at), value, jsonIn(value)]);
  });
  return [all.filter((pair) => !hasSecret(pair)).join("&"), taken];
}

/** @type {(outgoing: Outgoing, hasSecret: (text: string) => boolean) => Argument[]} */
function bodyOf({ method, body, encoding }, hasSecret) {
  // A browser says so for these two methods, and some servers insist on it. `--data ''` would add a Content-Type.
  if (body === undefined) return ["post", "put"].includes(method) ? [["-H", "Content-Length: ", "0"]] : [];
  if (Array.isArray(body)) return body.map(partOf);
  if (typeof body !== "string") return [["--data-binary", "@", fileAt(body.name)]];
  if (encoding !== "form") return [["--data-raw", "", body, encoding === "json" ? ["json"] : []]];
  const [rest, secret] = withoutSecrets(body, "--data-urlencode", hasSecret);
  return rest || !secret.length ? [["--data-raw", "", rest], ...secret] : secret;
}

/** @type {(field: Field, value: unknown) => boolean} Whether a value from a schema needs no mark: it is blank, or not of its field's shape. */
function staysAsItIs({ judged, fields, of }, value) {
  if (!judged) return false;
  if (fields) return !isMapping(value);
  return of ? !Array.isArray(value) : value === null || value === "";
}

/** @type {(fetch: Spec["fetch"], field: Field) => boolean} Whether it is a credential that, while empty, can be written so that it is sent once its variable is set. */
export const standsApart = ({ basic, headers = [] }, { name, send, private: isPrivate }) =>
  !!isPrivate &&
  (send?.in === "query" ||
    !!basic?.includes(name) ||
    headers.some((one) => one.isOptional && one.fields.includes(name)));

/** @type {(field: Field) => boolean} Whether JSON writes its value, or each of its options, without quotes. */
const takesNoText = ({ kind, judged }) =>
  judged?.types && kind !== "choices" ? !judged.types.includes("string") : /number|truth|json/.test(kind);

/** @type {(spec: Spec, values: Values, needed: string[], markFor: MarkFor) => Values} */
function withMarks({ fields, fetch }, values, needed, markFor) {
  /** @type {Set<string>} */
  const variables = new Set();

  /** @type {(field: Field, name: string) => Value} The least that the field must have, in placeholders. */
  function blankOf(field, name) {
    const required = field.fields?.filter((member) => member.required);
    if (required) return Object.fromEntries(required.map((one) => [one.name, blankOf(one, one.name)]));
    if (field.of) return [blankOf(field.of, name)];
    const mark = markFor(`<${name}>`, takesNoText(field));
    if (field.kind === "file") return { name: mark, type: "" };
    return field.kind === "choices" ? [mark] : mark;
  }

  /** @type {(secret: unknown, path: string, field: Field, isOptional?: boolean, isBare?: boolean) => string} */
  function variableAt(
    secret,
    path,
    { type, kind },
    isOptional = false,
    isBare = typeOf(secret) === "number",
  ) {
    let variable = variableFor(path);
    while (variables.has(variable)) variable += "_";
    variables.add(variable);
    return markFor({ variable, isOptional, takesLines: type === "textarea" || kind === "json" }, isBare);
  }

  /** @type {(field: Field, given: any, path: string) => Value} */
  function marked(field, given, path) {
    const { name, of, fields } = field;
    const value = Number.isNaN(given) ? undefined : given;
    const isNeeded = needed.includes(path);
    const withVariables = () => replaceSecrets(field, value, variableAt, path);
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
    if (isSecret(field) && value !== false && (!isOptional || standsApart(fetch, field)))
      return variableAt(value, path, field, isOptional, value === undefined && takesNoText(field));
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

/** @type {(spec: Spec, values: Values, needed: string[], host: Host) => {all: Argument[], word: (argument: Argument) => string, blanksIn: (argument: Argument) => Meaning[]}} */
function argumentsOf(spec, given, needed, host) {
  const { server, basic, method } = spec.fetch;
  const key = `Zq${Math.random().toString(36).slice(2)}`;
  /** @type {Meaning[]} */
  const meanings = [];
  const bare = new Set();
  /** @type {MarkFor} */
  function markFor(meaning, isBare) {
    const mark = `${key}${meanings.push(meaning) - 1}Q`;
    if (isBare) bare.add(mark);
    return mark;
  }
  /** @type {(text: string) => Meaning[]} */
  const piecesOf = (text) =>
    text.split(new RegExp(`${key}(\\d+)Q`)).map((part, at) => (at % 2 ? meanings[Number(part)] : part));
  const hasSecret = (/** @type {string} */ text) => piecesOf(text).some((piece) => typeof piece !== "string");

  /** @type {(outgoing: Outgoing) => Outgoing} A mark is a text, which JSON has put in quotes. */
  function withBareMarks(outgoing) {
    if (outgoing.encoding !== "json" || typeof outgoing.body !== "string") return outgoing;
    const body = outgoing.body.replace(new RegExp(`"(${key}\\d+Q)"`, "g"), (quoted, mark) =>
      bare.has(mark) ? mark : quoted,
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
  const body = bodyOf(withBareMarks(outgoing), hasSecret);
  const verb = method === "head" ? "--head " : method === "get" ? "" : `-X ${method.toUpperCase()} `;
  const mayHaveBrackets = /[[\]{}]/.test(url) || hasSecret(url);
  /** @type {Argument[]} */
  const all = [
    [`curl ${verb}${mayHaveBrackets ? "--globoff" : ""}`.trim(), "", url, ["path"]],
    ...secret,
    ...(basic ? [/** @type {Argument} */ (["-u", "", basic.map((name) => values[name]).join(":")])] : []),
    ...Object.entries(outgoing.headers).map(headerOf),
    ...body,
  ];
  // A shell drops a NUL, and curl ends a part's name at its first "=".
  const hasOddName = Array.isArray(outgoing.body) && outgoing.body.some(([name]) => name.includes("="));
  if (hasOddName || all.some(([, , value]) => value.includes("\0"))) throw failure(host.say("notInCurl"));
  const piecesIn = (/** @type {Argument} */ [, start, value]) => piecesOf(start + value);
  return {
    all,
    word: (argument) => lineOf(argument, piecesIn(argument)),
    blanksIn: (argument) => piecesIn(argument).filter((_, at) => at % 2),
  };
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

/** @type {(spec: Spec, values: Values, needed: string[], host: Host) => Command} */
function written(spec, values, needed, host) {
  try {
    const shown = { ...host, turn: { ...host.turn, needed } };
    const [first, second] = [0, 1].map(() => argumentsOf(spec, values, needed, shown));
    const lines = first.all.map((argument, at) => {
      const line = first.word(argument);
      if (second.all[at] && line === second.word(second.all[at]))
        return { line, blanks: first.blanksIn(argument) };
      // A template has changed a mark, as b64encode does. One variable then stands for all that it made.
      const [option, start] = argument;
      const name = start.replace(/\W+$/, "") || (at ? "body" : "url");
      const whole = { variable: `${variableFor(name)}_VALUE` };
      return { line: `${option} ${wordOf([start, whole])}`, blanks: [whole] };
    });
    const text = lines.map(({ line }) => line).join(" \\\n  ");
    return { text, blanks: lines.flatMap(({ blanks }) => /** @type {Meaning[]} */ (blanks)), needed };
  } catch (/** @type {any} */ error) {
    const [{ field = "", code = "" } = {}] = error.problems ?? [];
    if (code !== "needed" || needed.includes(field)) throw error;
    return written(spec, values, [...needed, field], host);
  }
}

/** @type {(text: string) => string} A template's error may quote a mark. */
const withoutMarks = (text) => text.replace(/Zq[a-z\d]+Q/g, "…");

/** @type {(spec: Spec, values: Values, host: Host) => Promise<Command>} The values need not be valid. Throws if no request can be made of them. */
export async function commandOf(spec, entered, outer) {
  const host = { ...outer, turn: { entered, ...outer.turn } };
  try {
    await loadData(spec, host);
    const { problems, failure, ...settled } = applyAnyConditions(spec, entered, host);
    if (failure) throw failure.error;
    const needed = problems.filter(isMissing).map(({ field }) => field);
    return written(spec, settled.values, needed, withSettled(spec, host, settled));
  } catch (error) {
    const { name, message, problems } = Object(error);
    throw Object.assign(new Error(withoutMarks(`${message}`)), { name, problems });
  }
}

/** @type {(spec: Spec, values: Values, host: Host) => Promise<Result>} What a page shows. */
export async function commandFor(spec, entered, host) {
  const text = await commandOf(spec, entered, host).then(
    (command) => command.text,
    // A comment, since the person may copy it.
    ({ message }) => `# ${host.say("noCommand", { reason: message.replace(/\s+/g, " ") })}`,
  );
  return { text, view: { kind: "command", text } };
}
