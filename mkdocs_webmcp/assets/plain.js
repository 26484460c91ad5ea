// No behavior: a valid submission is left to the browser and the site's scripts.

import { observe } from "./observe.js";

/** @returns {import("./session.js").Behavior} */
export default function prepare() {
  return { observe };
}
