// The way to the conditions for code that runs any form. Only a conditional form loads `settle.js`.

import { features } from "../features.js";
import { brokenLimits } from "../fields/limits.js";

/** @import {Host, Problem, Settled, Spec, Values} from "../types.js" */

/**
 * The values after their conditions, and what is wrong with them. `failure` has the error of a condition that threw.
 * @type {(spec: Spec, values: Values, host: Host) => Settled & {problems: Problem[], failure?: {error: unknown}}}
 */
export const applyAnyConditions = (spec, values, host) =>
  spec.conditional
    ? features.conditions.settleUntilError(spec, values, host)
    : { values, states: {}, problems: brokenLimits(spec.fields, values, host) };

/** @type {(spec: Spec, host: Host, settled: Settled) => Host} For what follows the conditions, since a request leaves out the fields that do not apply. */
export const withSettled = (spec, host, settled) => ({
  ...host,
  turn: { ...host.turn, settled },
  settingsOf: (values) => features.schemas.settingsOf(spec, values),
});
