// The two things that fill in a whole form for a person: a preset's button, and a shared link.

import { editableIn, setEntries } from "../form/controls.js";
import { offerLinks } from "../form/links.js";

/** @type {import("../form/session.js").Script} */
export default {
  connect(session) {
    const { form, draft, spec } = session;

    /** @param {[string, string[]][]} entries All other fields go back to their defaults. */
    function fill(entries) {
      const usual = [...draft.defaults].filter(([name]) => !draft.secrets.includes(name));
      setEntries(editableIn(form), new Map([...usual, ...entries]));
      draft.commit();
    }

    session.actions.preset = ({ dataset }) => fill(JSON.parse(`${dataset.webmcpValues}`));
    if (spec.share) offerLinks(session, fill);
  },
};
