import { settle } from "../core/conditions.js";
import { followConditions } from "../views/conditions.js";

/** @type {import("../form/session.js").Script} */
export default { settle, connect: followConditions };
