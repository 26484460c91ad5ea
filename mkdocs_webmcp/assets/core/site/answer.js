// Answers a call to one of the site's own tools.

import { answerFor } from "../base/messages.js";
import { readPage } from "./read-page.js";
import { listPages, searchDocs } from "./search.js";

/** @import {Answer, Site} from "../types.js" */

/** @type {Record<string, (input: object, site: Site) => Promise<string>>} */
const TOOLS = { search_docs: searchDocs, read_page: readPage, list_pages: listPages };

/** @type {(name: string, input: unknown, site: Site) => Promise<Answer>} */
export const answerSiteTool = (name, input, site) =>
  TOOLS[name](Object(input), site).then((text) => ({ status: "ok", text }), answerFor);
