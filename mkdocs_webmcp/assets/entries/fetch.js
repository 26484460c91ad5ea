// `fetch`, for a form that is simply posted.

import { postForm } from "../core/requests/fetch.js";
import { connectToServer } from "../form/transport.js";
import { drawText } from "../views/tree.js";

/** @type {import("../form/session.js").Script} */
export default { perform: postForm, draw: drawText, connect: connectToServer };
