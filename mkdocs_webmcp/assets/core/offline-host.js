// The host for places that have no page: Python's engine, the site's endpoint and a chat.

/** @import {Host} from "./types.js" */

/**
 * It sends no request and runs no handler. The caller supplies what differs between those places.
 * @type {(parts: Pick<Host, "say" | "matches" | "resolve" | "urlOf" | "dataFile"> & Partial<Host>) => Host}
 */
export const offlineHost = (parts) => ({
  rows: () => [],
  data: new Map(),
  entries: () => [],
  send: () => Promise.reject({ name: "Offline" }),
  handler: () => Promise.reject(new TypeError("no handler runs here")),
  ...parts,
});
