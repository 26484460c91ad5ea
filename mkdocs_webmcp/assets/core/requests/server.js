// The server that the person has chosen.

/** @import {Host, Problem, Spec, Values} from "../types.js" */

/** `forms/spec/behaviors/server.py` has the same pattern. */
const SERVER = /^https?:\/\/[^/?#@\\\s]+(\/[^?#\\\s]*)?$/i;

/** @type {(value: unknown, host: Host) => string | undefined} Without its last slash. Undefined for what is no server. */
export const serverAt = (value, { resolve }) =>
  SERVER.test(`${value}`) ? resolve(`${value}`)?.replace(/\/+$/, "") : undefined;

/** @type {(spec: Spec, values: Values, host: Host) => Promise<Problem[]>} Checks the server and the user name. This runs before a review, since only the person can correct them. */
export async function wrongPrivateValues({ fetch: { server, basic } }, values, host) {
  if (server && values[server] !== undefined && !serverAt(values[server], host))
    return [{ field: server, message: host.say("notAServer") }];
  return basic && `${values[basic[0]]}`.includes(":")
    ? [{ field: basic[0], message: host.say("noColon") }]
    : [];
}
