import "../core/all-features.js";

export { createServer, worker as default } from "../server/hosts.js";
