// The parts of the core's host that every web runtime has, a page's and a server's alike.

/** @import {Host} from "../core/types.js" */

/** @type {Host["matches"]} */
export const matches = (pattern, text) => new RegExp(`^(?:${pattern})$`, "v").test(text);

/** @type {(pattern: string, text: string) => boolean} As a schema's pattern matches. */
export const search = (pattern, text) => new RegExp(pattern, "u").test(text);

/** @type {Host["resolve"]} */
export const resolve = (url, base) => (URL.canParse(url, base) ? new URL(url, base).href : undefined);
