// What a problem is about.

/** @import {Problem} from "./types.js" */

const MISSING = ["required", "choose", "tick", "needed", "atLeastOne", "addOne", "chooseFile"];

/** @type {(problem: Problem) => boolean} Whether it only says that a field is still empty. */
export const isMissing = ({ code = "" }) => MISSING.includes(code);
