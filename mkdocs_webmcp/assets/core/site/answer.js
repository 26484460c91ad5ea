// Answers a call to one of the site's own tools.

import { answerFor, refusal } from "../base/messages.js";
import agreed from "./agreed.json" with { type: "json" };
import { clipped } from "./paging.js";
import { readPage } from "./read-page.js";
import { listPages, searchDocs } from "./search.js";

/** @import {Answer, Site} from "../types.js" */

/** Chrome advises the first. An MCP client takes far more, and pays for each call. */
const USUAL_CHARS = { inBrowser: 1500, overMcp: 20_000 };

/** @type {Record<string, (input: object, site: Site, limit: number) => Promise<string>>} */
const TOOLS = { search_docs: searchDocs, read_page: readPage, list_pages: listPages };

/** @type {(input: {max_chars?: unknown}, site: Site) => number} The most characters that the answer may have. */
function limitFor({ max_chars: given }, site) {
  const { least, most } = agreed.maxChars;
  const limit = Number(given ?? (site.overMcp ? USUAL_CHARS.overMcp : USUAL_CHARS.inBrowser));
  if (Number.isInteger(limit) && limit >= least) return Math.min(limit, most);
  throw refusal([{ field: "max_chars", message: `Give a whole number from ${least} to ${most}.` }]);
}

/** @type {(name: string, input: unknown, site: Site) => Promise<Answer>} */
export async function answerSiteTool(name, input, site) {
  let limit = USUAL_CHARS.inBrowser;
  try {
    limit = limitFor(Object(input), site);
    return { status: "ok", text: await TOOLS[name](Object(input), site, limit) };
  } catch (error) {
    const answer = answerFor(error);
    return { ...answer, text: clipped(answer.text, limit) };
  }
}
