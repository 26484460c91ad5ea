// Hands a JSON list of requests to a built site's own endpoint, with no socket between, and prints the replies.
// A request has a `body`, and perhaps a `method`, `headers`, a `query`, and `files` that stand in for the site's.

import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const AT_ONCE = 8;
const [folder] = process.argv.slice(2);
const { createServer } = await import(pathToFileURL(`${folder}/assets/webmcp/server.mjs`));

const site = new Map(
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => [relative(folder, path), readFileSync(path, "utf8")]),
);

function serverWith(files) {
  // Only what the endpoint uses of a Response, since a real one's stream takes as long as a whole call.
  const read = async (path) => {
    const text = files.get(path) ?? site.get(decodeURIComponent(path));
    if (text === undefined) return new Response(null, { status: 404 });
    return { ok: true, headers: new Headers(), text: async () => text };
  };
  return createServer({ read });
}

const shared = serverWith(new Map());

async function replyTo({ body, method = "POST", headers = {}, query = "", files }) {
  const respond = files ? serverWith(new Map(Object.entries(files))) : shared;
  const request = new Request(`http://127.0.0.1/mcp${query}`, {
    method,
    headers: { "Content-Type": "application/json", ...headers },
    body: method === "GET" ? undefined : body,
  });
  try {
    const response = await respond(request);
    return { status: response.status, text: await response.text() };
  } catch (error) {
    return { status: "threw", text: error.stack };
  }
}

const requests = await json(process.stdin);
const replies = [];
const waiting = requests.entries();
await Promise.all(
  Array.from({ length: AT_ONCE }, async () => {
    for (const [at, request] of waiting) replies[at] = await replyTo(request);
  }),
);
console.log(JSON.stringify(replies));
