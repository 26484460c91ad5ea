// The two ways in which a host runs the endpoint.

import { INDEX } from "./deployment.js";
import { SiteError } from "./errors.js";
import { Endpoint } from "./http.js";
import { readText } from "./platform.js";

/** @import {Read} from "./types.js" */
/** @typedef {{fetch(request: Request): Promise<Response>}} Assets Cloudflare's binding to a deployment's static files */

const TIMEOUT = 20_000;

/** @type {(options: {read: Read}) => (request: Request) => Promise<Response>} */
export function createServer({ read }) {
  const endpoint = new Endpoint();
  return (request) => endpoint.respond(request, read);
}

/** @type {Read} A redirect is not followed, since it may leave the site. */
function readFromSiteUrl(path) {
  if (!ADDRESSES.site)
    throw new SiteError("the endpoint does not know where the site is; set site_url, and deploy it again");
  return fetch(ADDRESSES.site.replace(/\/?$/, "/") + path, {
    headers: { "Cache-Control": "no-cache" },
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT),
  });
}

/** @type {(request: Request) => boolean} */
function isForAFile({ method, url }) {
  const { pathname } = new URL(url);
  const isForEndpoint = pathname !== "/" && pathname === new URL(ADDRESSES.endpoint).pathname;
  return (method === "GET" || method === "HEAD") && !isForEndpoint;
}

/** @type {string | undefined} Cloudflare deploys the assets with the script, so this never changes. */
let folderInAssets;

/** @type {(assets: Assets, request: Request) => Read} A site at /docs/ may be in that folder of the assets, or at their top. */
function readerOfAssets(assets, { url }) {
  /** @type {(folder: string) => Read} */
  const readerIn = (folder) => (path) => assets.fetch(new Request(new URL(url).origin + folder + path));
  const own = new URL(ADDRESSES.site ?? "/", url).pathname.replace(/\/?$/, "/");
  return async (path) => {
    folderInAssets ??= own !== "/" && (await readText(readerIn(own), INDEX)) ? own : "/";
    return readerIn(folderInAssets)(path);
  };
}

const shared = new Endpoint();

export const worker = {
  /** @type {(request: Request, env?: {ASSETS?: Assets}) => Promise<Response>} */
  async fetch(request, env) {
    const assets = env?.ASSETS;
    if (!assets) return shared.respond(request, readFromSiteUrl);
    if (isForAFile(request)) return assets.fetch(request);
    return shared.respond(request, readerOfAssets(assets, request));
  },
};
