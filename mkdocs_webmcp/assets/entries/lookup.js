import { lookup } from "../core/lookup.js";
import { failure } from "../core/messages.js";
import { drawRows, offerMore } from "../views/table.js";

/** @type {import("../form/session.js").Script} */
export default {
  perform: lookup,
  draw: drawRows,
  connect(session, { load, retrying }) {
    const { say, urlOf } = session.parts;
    offerMore(session);
    session.actions.sort = (pressed) =>
      load("sorting").then(
        (sort) => sort(session, pressed),
        () => session.tell("notLoaded"),
      );
    session.onDraw = () => {
      // The person cannot see an agent's offset, so a refused one must not stay in their way.
      const refused = session.form.querySelector("[name=offset]:invalid");
      if (refused && session.spec.lookup.paged && !session.current) Object.assign(refused, { value: "" });
    };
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
