// `fetch`, for a call to an API. It takes the place of fetch.js.

import { callApi } from "../core/requests/api.js";
import { connectToServer } from "../form/transport.js";
import { offerCopy } from "../views/output.js";
import { drawReply } from "../views/reply.js";

/** @type {import("../form/session.js").Script} */
export default {
  perform: callApi,
  draw: drawReply,
  connect(session, loaders) {
    offerCopy(session);
    return connectToServer(session, loaders);
  },
};
