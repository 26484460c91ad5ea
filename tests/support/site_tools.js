// Answers calls to a built site's tools. Reads {folder, root, overMcp, calls}, and prints each call's text and reads.

import { existsSync, readFileSync } from "node:fs";
import { answerSiteTool } from "../../mkdocs_webmcp/assets/core/site/answer.js";

const { folder, root, overMcp, calls } = JSON.parse(readFileSync(0, "utf8"));
const answers = [];
for (const [name, input] of calls) {
  const sizes = [];
  const read = async (path) => {
    const file = `${folder}/${decodeURIComponent(path)}`;
    const data = existsSync(file) ? readFileSync(file) : undefined;
    sizes.push(data?.length ?? 0);
    return data?.toString();
  };
  const resolve = (url, base) => URL.parse(url, base)?.href;
  const site = { root, overMcp, read, resolve, language: "", memory: new Map() };
  answers.push({ text: (await answerSiteTool(name, input, site)).text, sizes });
}
console.log(JSON.stringify(answers));
