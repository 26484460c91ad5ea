// Loads scripts and rows when they are needed. Each try has a timeout, and the next use repeats a failed one.

import { failure } from "../core/base/messages.js";
import { missingPhrases, say } from "./page.js";

const PATIENCE = 10_000;

/**
 * @template Loaded
 * @param {(tries: number) => Promise<Loaded>} attempt is told how many tries have failed
 * @returns {() => Promise<Loaded>} which loads once, or again if the last try failed
 */
export function retrying(attempt) {
  /** @type {Promise<Loaded> | undefined} */
  let loading;
  let tries = 0;
  let patience = PATIENCE;
  return () => {
    loading ??= new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        patience *= 2; // So that a slow connection succeeds at a later try.
        reject(failure(say("notLoaded")));
      }, patience);
      attempt(tries++)
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    }).catch((error) => {
      loading = undefined;
      throw error?.plain ? error : failure(say("notLoaded"), error?.message);
    });
    return loading;
  };
}

/** @type {Record<string, () => Promise<any>>} */
const modules = {};

/** @param {string} href */
export function importModule(href) {
  // A browser remembers that a module failed, so each further try has a URL of its own.
  modules[href] ??= retrying((tries) => import(tries ? `${href}#${tries}` : href));
  return modules[href]();
}

/**
 * A page's phrases run before its other scripts, except after instant navigation.
 * @param {() => void} run
 */
export function withPhrases(run) {
  const missing = missingPhrases();
  // It runs without its words too, since a hand-written form's review must be guarded.
  if (missing.length) Promise.all(missing.map((href) => import(href).catch(() => {}))).then(run);
  else run();
}
