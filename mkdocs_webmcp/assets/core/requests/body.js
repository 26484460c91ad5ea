// A field's value as a request carries it.

import { isMapping } from "../base/nested.js";
import { stringify } from "../base/numbers.js";
import { wireName } from "../fields/spec.js";
import { encoderFor, styledPairs } from "./styles.js";

/** @import {Field, Pair, Value} from "../types.js" */
/** @import {Sent} from "../fields/spec.js" */

/** @type {(sent: Sent) => Sent[]} The members of an object, or of JSON, that is a whole form. */
export const membersOf = ([{ fields }, value]) =>
  Object.entries(value ?? {}).map(([name, part]) => [
    fields?.find((member) => wireName(member) === name) ?? { name, type: "text", kind: "text" },
    part,
  ]);

/** @type {(field: Field) => boolean} */
const isStyled = ({ send = {} }) =>
  send.in === "query" || !!send.style || "explode" in send || !!send.allowReserved;

/** @type {(sent: Sent, isPatch: boolean) => Pair[]} A list repeats its name, and what is nested goes as JSON. */
function plainPairs([field, value], isPatch) {
  const [name, declared = ""] = [wireName(field), field.send?.contentType];
  // OpenAPI may list several types, or a range of them.
  const type = /[,*]/.test(declared) ? "" : declared;
  const isFile = field.kind === "file";
  const isJson = !isFile && (field.kind === "json" || /[/+]json\b/.test(type));
  const parts = isJson ? [value] : [value].flat();
  // In name=value pairs, an empty list can only be sent as one empty value.
  if (isPatch && !parts.length) return [[name, ""]];
  return parts.map((part) => {
    if (isFile && part) return [name, part, type || part.type || "application/octet-stream"];
    if (isJson || isMapping(part) || Array.isArray(part))
      return [name, stringify(part), type || "application/json"];
    return type ? [name, `${part ?? ""}`, type] : [name, `${part ?? ""}`];
  });
}

/** @type {(all: Sent[], isPatch: boolean) => Pair[]} Nothing in them is encoded. */
export const pairsOf = (all, isPatch) =>
  all.flatMap(([field, value]) =>
    isStyled(field) && field.kind !== "file"
      ? styledPairs(wireName(field), value, field.send ?? {}, String)
      : plainPairs([field, value], isPatch),
  );

/** @type {(all: Sent[], isPatch: boolean) => string} As a query or as a form's body. */
export const encodedPairs = (all, isPatch) =>
  all
    .flatMap(([field, value]) =>
      isStyled(field)
        ? styledPairs(wireName(field), value, field.send ?? {}, encoderFor(field.send))
        : plainPairs([field, value], isPatch).map((pair) =>
            pair.map((part) => encodeURIComponent(`${part}`)),
          ),
    )
    .map(([name, text]) => `${name}=${text}`)
    .join("&");
