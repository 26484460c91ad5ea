// Links that fill in a form. Their values are in the fragment, which no server sees.

import { bringIntoView } from "../views/reveal.js";
import { editableIn, entriesIn, entriesOf } from "./controls.js";

const MAX_LENGTH = 8000;
/** A field cannot be named so. */
const KEY = "webmcp:";

/** @type {(session: import("./session.js").Session, fill: (entries: [string, string[]][]) => void) => void} */
export function offerLinks(session, fill) {
  const { form, draft, spec } = session;
  const start = `#${KEY}${form.getAttribute("toolname")}&`;
  const fields = spec.fields.filter(
    ({ name, fixed, private: isPrivate }) =>
      !fixed && !isPrivate && !draft.secrets.includes(name) && !(name === "offset" && spec.lookup?.paged),
  );

  session.actions.share = async () => {
    const shown = editableIn(form).filter((control) => !control.closest(".webmcp-field[hidden]"));
    const pairs = [...entriesOf(shown)]
      .filter(([name]) => fields.some((field) => field.name === name))
      .flatMap(([name, values]) => (values.length ? values : [""]).map((value) => [name, value]));
    const href = location.href.split("#")[0] + start + new URLSearchParams(pairs);
    if (href.length > MAX_LENGTH) return session.tell("linkTooLarge");
    try {
      await navigator.clipboard.writeText(href);
      session.tell("linkCopied");
    } catch {
      history.replaceState(history.state, "", href); // There is no clipboard over plain HTTP.
      session.tell("linkInAddress");
    }
  };

  function follow() {
    if (!form.isConnected) return removeEventListener("hashchange", follow);
    if (!location.hash.startsWith(start) || session.current) return;
    const given = new URLSearchParams(
      location.hash.length > MAX_LENGTH ? "?" : location.hash.slice(start.length),
    );
    /** @type {[string, string[]][]} */
    const entries = fields
      .filter(({ name }) => given.has(name))
      .map(({ name }) => [name, given.getAll(name)]);
    const isTaken = (/** @type {[string, string[]]} */ [name, values]) => {
      const held = entriesIn(form).get(name) ?? [];
      return values.every((value) => !value || held.includes(value));
    };
    fill(entries);
    const isWhole = entries.length && entries.length === new Set(given.keys()).size && entries.every(isTaken);
    fill(entries.filter(isTaken));
    session.tell(isWhole ? "fromLink" : "partlyFromLink");
    bringIntoView(form);
    // From here on the draft is newer than the link, also after a reload.
    form.addEventListener(
      "input",
      () =>
        location.hash.startsWith(start) &&
        history.replaceState(history.state, "", location.pathname + location.search),
      { once: true },
    );
  }

  addEventListener("hashchange", follow);
  follow();
}
