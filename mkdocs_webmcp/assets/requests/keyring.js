// What the person has given in this page: their servers, and the private values for each origin.

import { read, write } from "../page/storage.js";

/** @import {Texts} from "../state/types.js" */

const SERVERS = "webmcp:servers";
const REMEMBERED = "webmcp:remembered";

/** @type {Map<string, Texts>} By place: what `placeFor` gives or, until the person has named a server, an offer of servers. */
const given = new Map();
/** @type {Set<string>} The places whose values the person wants remembered. */
const ticked = new Set();
/** @type {Map<string, string>} By offer, what its server fields hold. */
const servers = new Map();

/** @type {(url?: string) => string} Empty unless a request could go there. */
export function originOf(url = "") {
  const { origin, username, password } = URL.canParse(url) ? new URL(url) : new URL("about:blank");
  return /^https?:/.test(origin) && !username && !password ? origin : "";
}

/** @type {(url: string, api?: string) => string} Blocks share values at an origin, and OpenAPI forms only within their file. */
export const placeFor = (url, api) => originOf(url) && originOf(url) + (api ? `#${api}` : "");

/** @type {(key: string, entries: [string, unknown][]) => void} */
const store = (key, entries) => write(key, entries.length ? entries : undefined);

function save() {
  const origins = [...ticked].filter(originOf);
  store(
    REMEMBERED,
    origins.map((origin) => [origin, valuesAt(origin)]),
  );
}

/** @type {(isNewPage: boolean) => void} Takes in what other pages have chosen, remembered or forgotten. */
export function load(isNewPage) {
  for (const place of isNewPage ? [...given.keys()] : ticked) given.delete(place);
  ticked.clear();
  for (const [origin, texts] of read(REMEMBERED) ?? []) {
    given.set(origin, texts);
    ticked.add(origin);
  }
  servers.clear();
  for (const [offer, url] of read(SERVERS) ?? []) servers.set(offer, url);
}

/** @param {string} offer */
export const serverFor = (offer) => servers.get(offer);

/** @type {(offer: string, url: string) => void} */
export function choose(offer, url) {
  servers.set(offer, url);
  // User info or a query, which no server field accepts, may hold a secret.
  store(
    SERVERS,
    [...servers].filter(([, one]) => originOf(one) && !/[?#]/.test(one)),
  );
}

/** @type {(place: string) => Texts} */
export const valuesAt = (place) => given.get(place) ?? {};

/** @type {(place: string, texts: Texts) => void} */
export function give(place, texts) {
  const entries = Object.entries({ ...valuesAt(place), ...texts });
  given.set(place, Object.fromEntries(entries.filter(([, text]) => text?.[0])));
  if (ticked.has(place)) save();
}

/** @type {(offer: string) => boolean} Whether something was given before a server was named, and has no origin yet. */
export const isWaiting = (offer) => Object.keys(valuesAt(offer)).length > 0 || ticked.has(offer);

/** @type {(offer: string, place: string) => void} What was waiting for a server now belongs to this place. */
export function assign(offer, place) {
  if (ticked.delete(offer)) ticked.add(place);
  give(place, valuesAt(offer));
  given.delete(offer);
}

/** @param {string} place */
export const isRemembered = (place) => ticked.has(place);

export const remembersAny = () => ticked.size > 0;

/** @type {(place: string, isWanted: boolean) => void} */
export function remember(place, isWanted) {
  if (isWanted) ticked.add(place);
  else ticked.delete(place);
  save();
}

/** For every origin, since the page may no longer show the server that a value was for. */
export function forget() {
  for (const place of ticked) given.delete(place);
  ticked.clear();
  save();
}
