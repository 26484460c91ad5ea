import { lookup } from "../core/lookup.js";
import { fetchList } from "../form/files.js";
import { drawRows, offerMore } from "../views/table.js";

/** @type {import("../form/session.js").Script} */
export default {
  perform: lookup,
  draw: drawRows,
  connect(session, { load, retrying }) {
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
    return { rows: retrying((tries) => fetchList("rows", session.parts, tries)) };
  },
};
