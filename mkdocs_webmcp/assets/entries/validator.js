export { verdictOn } from "../core/json-schema/verdict.js";

/** @type {(pattern: string, text: string) => boolean} */
export const search = (pattern, text) => new RegExp(pattern, "u").test(text);
