// The one way in from Python.

import { currentSpec } from "../core/earlier-specs.js";
import * as functions from "./functions.js";
import { python } from "./python.js";

/**
 * Python cannot await a promise, so the result goes back by a call. The interpreter runs every pending job before
 * it returns.
 * @param {{name: keyof typeof functions, tool?: import("./host.js").Tool, given: unknown[]}} call for a function that takes a tool, that comes first
 */
export function run({ name, tool, given }) {
  async function called() {
    const first = tool ? [{ ...tool, spec: currentSpec(tool.spec) }] : [];
    return Reflect.apply({ ...functions }[name], undefined, [...first, ...given]);
  }
  called().then(
    (value) => python("reply", { value }),
    (error) => python("reply", { error: String(error) }),
  );
}
