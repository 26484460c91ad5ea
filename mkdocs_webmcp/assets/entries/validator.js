export { verdictOn } from "../core/json-schema/verdict.js";
export { search } from "../page/web.js";
