import { lookup } from "../core/lookup.js";
import { failure } from "../core/messages.js";
import { drawRows, offerMore } from "../views/table.js";

/** @type {import("../form/session.js").Script} */
export default {
  perform: lookup,
  draw: drawRows,
  connect(session, { retrying }) {
    const { say, urlOf } = session.parts;
    offerMore(session);
    return {
      rows: retrying(async (tries) => {
        const response = await fetch(urlOf("rows"), { cache: tries ? "reload" : "default" }).catch(() => {});
        // The file is named by its contents, so a newer build of the site has another.
        if (response?.status === 404 || response?.status === 410) throw failure(say("outdated"));
        const rows = response?.ok && (await response.json().catch(() => {}));
        if (!Array.isArray(rows)) throw new Error(say("noTable"));
        return rows;
      }),
    };
  },
};
