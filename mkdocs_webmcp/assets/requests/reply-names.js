// The name under which a reply is downloaded.

/** @type {[type: RegExp, ending: string][]} The types whose ending is not simply their subtype. */
const ENDINGS = [
  [/^text\/(plain|event-stream)$/, "txt"],
  [/nd-?json$|jsonl(ines)?$|stream\+json$/, "jsonl"],
  [/\/svg\+xml$/, "svg"],
  [/\/xhtml\+xml$/, "xhtml"],
  [/\/epub\+zip$/, "epub"],
  [/\+json$/, "json"],
  [/\+xml$/, "xml"],
  [/\+yaml$/, "yaml"],
  [/\+zip$|zip-compressed$/, "zip"],
  [/gzip$/, "gz"],
  [/bzip2$/, "bz2"],
  [/7z-compressed$/, "7z"],
  [/javascript$/, "js"],
  [/markdown$/, "md"],
  [/tab-separated-values$/, "tsv"],
  [/calendar$/, "ics"],
  [/vcard$/, "vcf"],
  [/^audio\/mpeg$/, "mp3"],
  [/quicktime$/, "mov"],
  [/icon$/, "ico"],
  [/msword$/, "doc"],
  [/ms-excel$/, "xls"],
  [/wordprocessingml\.document$/, "docx"],
  [/spreadsheetml\.sheet$/, "xlsx"],
  [/presentationml\.presentation$/, "pptx"],
  [/opendocument\.text$/, "odt"],
  [/opendocument\.spreadsheet$/, "ods"],
  [/parquet$/, "parquet"],
  [/\/pem-|-pem-/, "pem"],
  [/octet-stream$/, "bin"],
];

/** @type {(type: string, isText: boolean) => string} */
const endingFor = (type, isText) =>
  ENDINGS.find(([pattern]) => pattern.test(type))?.[1] ??
  /\/(?:x-)?([a-z\d]{2,5})$/.exec(type)?.[1] ??
  (isText ? "txt" : "bin");

/** @type {(header: string | null) => Map<string, string>} What follows each `;`, by its name in lower case. */
export function parametersOf(header) {
  const found = (header ?? "").matchAll(/;\s*([\w*-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^;]*))/g);
  return new Map(
    [...found].map(([, name, quoted, bare]) => [
      name.toLowerCase(),
      quoted?.replace(/\\(["\\])/g, "$1") ?? bare.trim(),
    ]),
  );
}

/** @type {(bytes: string, charset: string) => string | undefined} A header's value has one character for each byte. */
function decoded(bytes, charset) {
  try {
    return new TextDecoder(charset, { fatal: true }).decode(
      Uint8Array.from(bytes, (one) => one.charCodeAt(0)),
    );
  } catch {
    return undefined;
  }
}

/** @type {(disposition: string | null) => string | undefined} `filename*=UTF-8''Jos%C3%A9.csv` wins over `filename`. */
function statedName(disposition) {
  const parameters = parametersOf(`;${disposition ?? ""}`);
  const [, charset, escaped] = /^([\w-]+)'[^']*'(.+)/.exec(parameters.get("filename*") ?? "") ?? [];
  const bytes = escaped?.replace(/%([\da-f]{2})/gi, (_, hex) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  const plain = parameters.get("filename") ?? "";
  const name = (bytes && decoded(bytes, charset)) || decoded(plain, "utf-8") || plain;
  // No folders, and none of the invisible characters that can disguise an ending.
  return name.replace(/.*[/\\]/s, "").replace(/[\p{Cc}\p{Bidi_Control}]|^\.+$/gu, "") || undefined;
}

/**
 * @param {Headers} headers
 * @param {string} type
 * @param {{isText: boolean, isCut: boolean}} reply a part must not pass for the whole, so its name says what it is
 */
export function nameFor(headers, type, { isText, isCut }) {
  const name = statedName(headers.get("Content-Disposition")) ?? `reply.${endingFor(type, isText)}`;
  return isCut ? name.replace(/(\.\w+)?$/, ".partial$1") : name;
}
