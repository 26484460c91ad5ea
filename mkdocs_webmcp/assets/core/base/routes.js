// The one rule for comparing routes, such as "GET /kilns/{id}".

/**
 * Two spellings of a route have the same key: `get  /kilns/{kilnId}/?a=1` gives `GET /kilns/{}`.
 * Text that is no route gives "".
 * @type {(text: string) => string}
 */
export function routeKey(text) {
  const [, method, path] = /^([a-z-]+) (\/[^?]*)/i.exec(text.trim().replace(/\s+/g, " ")) ?? [];
  if (!method) return "";
  return `${method.toUpperCase()} ${path.replace(/\{[^{}]*\}/g, "{}").replace(/(.)\/$/, "$1")}`;
}
