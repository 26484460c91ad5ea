// What every script needs of the page: its words, and new elements.

import { phrase } from "../core/base/messages.js";
import { allowed } from "../views/allowed.js";

// All bundles share the words, since some load after instant navigation has removed the element that had them.
const shared = /** @type {Window & {mkdocsWebmcpPhrases?: Record<string, Record<string, string>>}} */ (
  window
);
shared.mkdocsWebmcpWords ??= {};
const words = shared.mkdocsWebmcpWords;
/** By language, as the files of phrases have left them. */
shared.mkdocsWebmcpPhrases ??= {};
const phrases = shared.mkdocsWebmcpPhrases;
const read = new WeakSet();

/** A query would pass the whole page for each phrase, whereas the browser keeps a live collection. */
const phraseScripts = () => [...document.scripts].filter(({ dataset }) => dataset.webmcpWords);

/** @param {HTMLScriptElement} script */
const phrasesOf = (script) => phrases[`${script.dataset.webmcpWords}`];

/** The URLs of the page's files of phrases that have yet to run. */
export const missingPhrases = () =>
  phraseScripts()
    .filter((script) => !phrasesOf(script))
    .map(({ src }) => src);

/** @param {Record<string, string>} more */
export const learn = (more) => Object.assign(words, more);

/** @type {import("../core/types.js").Say} */
export function say(key, values = {}) {
  // Instant navigation may bring a page in another language.
  for (const script of phraseScripts()) {
    if (read.has(script) || !phrasesOf(script)) continue;
    learn(phrasesOf(script));
    read.add(script);
  }
  return phrase(words, key, values);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** @type {(tree: import("../views/tree.js").Node) => Node | string} */
function nodeOf(tree) {
  if (!Array.isArray(tree)) return tree || "";
  const [tag, attributes, ...children] = tree;
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
  for (const child of children) node.append(nodeOf(child));
  return node;
}

/** @type {(tree: unknown, extras?: import("../views/allowed.js").Extras) => Node | string} Draws what the allow-list leaves of a tree. */
export const build = (tree, extras) => nodeOf(allowed(tree, extras));

// Timers are slowed in a background tab, where agents often work.
export const nextTask = () => window.scheduler?.yield() ?? new Promise((resolve) => setTimeout(resolve));
