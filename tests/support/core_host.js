// Answers one call in Node, with a host whose server and handler are scripted. Reads JSON, and prints JSON.

import "../../mkdocs_webmcp/assets/views/all-features.js";
import { readFileSync } from "node:fs";
import { answerTo } from "../../mkdocs_webmcp/assets/core/answer.js";
import { phrase } from "../../mkdocs_webmcp/assets/core/base/messages.js";
import { hasEffect, isNative } from "../../mkdocs_webmcp/assets/core/behaviors.js";
import { valuesFrom } from "../../mkdocs_webmcp/assets/core/fields/values.js";
import { drawAnswer } from "../../mkdocs_webmcp/assets/views/answer.js";

const { spec, words, url, input, reply, failure, handler, agentInvoked, table } = JSON.parse(
  readFileSync(0, "utf8"),
);
const values = valuesFrom(spec, input);
const requests = [];
const host = {
  say: (key, given) => phrase(words, key, given),
  matches: (pattern, text) => new RegExp(`^(?:${pattern})$`, "v").test(text),
  resolve: (url, base) => (URL.canParse(url, base) ? new URL(url, base).href : undefined),
  urlOf: () => url,
  data: new Map(),
  context: { agentInvoked },
  entries: () => Object.entries(input),
  async send(request) {
    requests.push(request);
    if (failure) throw { name: failure };
    return { status: 200, isHtml: false, text: "", ...reply };
  },
  handler: () => import(`data:text/javascript,${encodeURIComponent(handler)}`),
};

const { values: _, ...answer } = await answerTo(spec, Object.freeze(values), host);
const nodes = drawAnswer(spec, answer, host, table);
console.log(
  JSON.stringify({ ...answer, requests, nodes, hasEffect: hasEffect(spec), isNative: isNative(spec) }),
);
