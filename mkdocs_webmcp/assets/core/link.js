// `link`: a URL that starts with the author's text.

const MAX_LENGTH = 8000;

/** @type {import("./types.js").Needs["perform"]} */
export function link(spec, values, needs) {
  const { evaluate, resolve, urlOf, say } = needs;
  const text = urlOf("target") + evaluate(spec.link.template, values, needs);
  const href = resolve(text);
  // Encoding leaves ".." as it is.
  if (!href || /^[^?#]*\/(\.|%2e){1,2}([/?#]|$)/i.test(text)) throw new Error(say("leavesPath"));
  if (href.length > MAX_LENGTH)
    throw new Error(say("linkTooLong", { length: href.length, limit: MAX_LENGTH }));
  return { text: href, view: { href } };
}
