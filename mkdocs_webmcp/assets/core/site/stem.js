// Takes English endings off. What is left need not be a word, as long as a word's forms agree on it.

/** Words that the rules would get wrong, each with its stem. */
const IRREGULAR = new Map(
  `broke:break broken:break built:build children:child chosen:choos embed:embed embeds:embed found:find
  going:go hidden:hide https:https indices:index made:make news:news ran:run sent:send shown:show
  thrown:throw written:write wrote:write`
    .split(/\s+/)
    .map((pair) => /** @type {[string, string]} */ (pair.split(":"))),
);

/** After one short syllable an `e` tells words apart: `note` and `not`, `pipe` and `pip`. */
const SHORT = /^[^aeiou]*[aeiou][^aeiouwxy]$/;

/** @type {(word: string) => string} Each rule first looks at the ending, which is quicker than a pattern. */
export function stem(word) {
  if (word.length < 3 || !/^[a-z]+$/.test(word)) return word;
  const irregular = IRREGULAR.get(word);
  if (irregular) return irregular;
  let rest = word;
  if (rest.endsWith("s") && !rest.endsWith("ss") && !rest.endsWith("us")) rest = rest.slice(0, -1);
  if (rest.includes("ie")) rest = rest.replace(/(..)ied?$/, "$1y");
  if (rest.endsWith("ing") || rest.endsWith("ed")) {
    const bare = rest.replace(/^(.*[aeiouy].*)(?:ing|([^e])ed)$/, "$1$2");
    rest = bare !== rest && SHORT.test(bare) ? `${bare}e` : bare;
  }
  if (rest.length > 4 && /(?:i[sz]e?|ate?|ion|or|er|ment|ly|ity)$/.test(rest)) {
    rest = rest
      .replace(/ifi(?:cation|er)$/, "ify")
      .replace(/(..)bility$/, "$1bl")
      .replace(/(...)i[sz](?:ation|er?)?$/, "$1iz")
      .replace(/(....)(?:at(?:ion|or|e)?|ment|ly)$/, "$1")
      .replace(/(...[st])ion$/, "$1");
  }
  if (rest.length > 2 && rest.endsWith("e") && !SHORT.test(rest.slice(0, -1))) rest = rest.slice(0, -1);
  const last = rest[rest.length - 1];
  return rest.length > 3 && rest.endsWith(last + last) && !"aeiou".includes(last) ? rest.slice(0, -1) : rest;
}
