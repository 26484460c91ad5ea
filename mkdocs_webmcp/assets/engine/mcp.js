// Runs the tool layer of `assets/server/` for `mkdocs-webmcp mcp`.

import { Deployment } from "../server/deployment.js";
import { INTERNAL_ERROR, ProtocolError, SiteError } from "../server/errors.js";
import { resultOf } from "../server/methods.js";
import { SiteTools } from "../server/tools.js";
import { fromPython, MOST_KEPT_CHARACTERS } from "./host.js";
import { textFrom } from "./python.js";

/** @type {import("../server/types.js").Platform} */
const platform = {
  read: async (path) => textFrom("read", path, SiteError),
  host: fromPython,
  mostKeptCharacters: MOST_KEPT_CHARACTERS,
  howToUpgrade: "upgrade mkdocs-webmcp",
};

/** @type {{deploy: string, deployment: Deployment} | undefined} */
let known;

/**
 * The message and its reply are JSON, since a large value crosses to Python much faster as one text.
 * @type {(message: string, isStateless: boolean, site: {root: string, deploy: string}) => Promise<string>}
 */
export async function mcpReply(message, isStateless, { root, deploy }) {
  async function open() {
    if (known?.deploy !== deploy) known = { deploy, deployment: await Deployment.current(platform) };
    return new SiteTools(known.deployment, known.deployment.index.offers[0], root, platform);
  }
  try {
    return JSON.stringify({ result: await resultOf(JSON.parse(message), isStateless, open) });
  } catch (error) {
    if (!(error instanceof ProtocolError || error instanceof SiteError)) throw error;
    const { code, data } = error instanceof ProtocolError ? error : { code: INTERNAL_ERROR, data: undefined };
    return JSON.stringify({ error: { code, message: error.message, data } });
  }
}
