// The one allow-list for every tree that is drawn. A tree may come from a damaged or hostile site.

/** @import {Node} from "./tree.js" */
/** @typedef {{isForm?: boolean, opensApps?: boolean}} Extras what one kind of tree may have beyond the common list */

/** None of these runs a script, makes a request, or becomes a property of `document`. */
const TAGS =
  /^(a|abbr|b|bdi|blockquote|br|button|code|d[dlt]|del|details|div|em|h[1-6r]|i|ins|kbd|li|mark|[ou]l|p|pre|s|samp|small|span|strong|su[bp]|summary|table|tbody|t[dhr]|thead|webmcp-controls)$/;
const ATTRIBUTES =
  /^(aria-[a-z]+|class|data-file|data-search-exclude|data-webmcp-(column|conditional|do|folded|member|setting|values)|dir|hidden|lang|role|scope|start|tabindex|target|title|type)$/;

/** Only a form's own tree has controls. In an answer, a control's name would hide a property of its form. */
const FORM_TAGS = /^(fieldset|input|label|legend|option|select|textarea)$/;
const FORM_ATTRIBUTES =
  /^(auto(capitalize|complete)|checked|cols|disabled|inputmode|(max|min)(length)?|multiple|name|pattern|placeholder|readonly|required|rows|selected|size|spellcheck|step|value|wrap)$/;
/** These hold an id, which becomes a property of `window`. No script reads one that begins with `webmcp-`. */
const ID_ATTRIBUTES = /^(for|form|id)$/;

const SCHEMES = /^(https?|mailto|tel)$/i;
/** An author's `link` may open any app, as `vscode:` does. The build refuses the same five for it. */
const APP_SCHEMES = /^(?!(blob|data|file|javascript|vbscript)$)/i;

/** @type {(url: string, opensApps?: boolean) => boolean} A relative URL is allowed too. */
export function isAllowedUrl(url, opensApps) {
  // A browser ignores some spaces and control characters, so "java\nscript:" has a scheme.
  const [, scheme] = /^([a-z][a-z\d+.-]*):/i.exec(url.replace(/^[^!-\uffff]+|[\t\n\r]/g, "")) ?? [];
  return !scheme || (opensApps ? APP_SCHEMES : SCHEMES).test(scheme);
}

/** @type {(tag: string, name: string, value: unknown, extras: Extras) => boolean} */
function isAllowedAttribute(tag, name, value, { isForm = false, opensApps }) {
  if (typeof value === "object") return false;
  if (name === "href") return tag === "a" && isAllowedUrl(`${value}`, opensApps);
  if (ID_ATTRIBUTES.test(name)) return isForm && `${value}`.startsWith("webmcp-");
  return ATTRIBUTES.test(name) || (FORM_TAGS.test(tag) && FORM_ATTRIBUTES.test(name));
}

/**
 * The tree without what is not on the list. Any other element becomes a `span`, so its text stays.
 * @type {(tree: unknown, extras?: Extras) => Node}
 */
export function allowed(tree, extras = {}) {
  if (!Array.isArray(tree)) return tree && typeof tree !== "object" ? `${tree}` : "";
  const [tag, attributes, ...children] = tree;
  const inner = children.map((child) => allowed(child, extras));
  const isListed = typeof tag === "string" && (TAGS.test(tag) || (extras.isForm && FORM_TAGS.test(tag)));
  if (!isListed) return ["span", {}, ...inner];
  const kept = Object.entries(attributes ?? {}).filter(([name, value]) =>
    isAllowedAttribute(tag, name, value, extras),
  );
  return [tag, Object.fromEntries(kept), ...inner];
}
