// Connects the official TypeScript client to URL under one revision, makes the calls, and prints what it got.

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";

const [url, revision, calls] = process.argv.slice(2);
const options = revision.startsWith("2025")
  ? { supportedProtocolVersions: [revision] }
  : { versionNegotiation: { mode: "auto" } };
const client = new Client({ name: "test", version: "1" }, options);
const errors = [];
client.onerror = (error) => errors.push(error.message);
await client.connect(new StreamableHTTPClientTransport(new URL(url)));

const { tools } = await client.listTools();
const answers = [];
for (const [name, input] of JSON.parse(calls)) {
  const answer = await client.callTool({ name, arguments: input }).then(
    ({ isError, content }) => [isError, content.map(({ text }) => text)],
    (error) => [true, [error.code === -32602 ? `Error: ${error.message}` : error.stack]],
  );
  answers.push(answer);
}
console.log(JSON.stringify({ revision: client.getNegotiatedProtocolVersion(), tools, answers, errors }));
await client.close();
