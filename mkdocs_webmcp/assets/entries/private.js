// Fields that only the person fills in. Their controls have no form owner, which keeps them out of schemas, drafts and links.

import { censor, censorReply } from "../core/requests/secrets.js";
import { bringIntoView } from "../views/reveal.js";

/** @type {(value: any, secrets: string[]) => any} */
function censored(value, secrets) {
  if (typeof value === "string")
    return /^\s*[[{]/.test(value) ? censorReply(value, secrets) : censor(value, secrets);
  if (!value || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item) => censored(item, secrets));
  // These keys hold fixed words, such as "ok", which a short secret must not mask.
  const isOurs = (/** @type {string} */ key) => /^(status|field|code|level)$/.test(key);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, isOurs(key) ? item : censored(item, secrets)]),
  );
}

/** @type {import("../form/session.js").Script} */
export default {
  connect(session) {
    const { form, spec, draft, button } = session;
    const names = spec.fields.filter((field) => field.private).map(({ name }) => name);
    const isPrivate = (/** @type {any} */ control) => names.includes(control.name);

    form.addEventListener("input", ({ target }) => isPrivate(target) && draft.onEdit?.(names));
    form.addEventListener("keydown", ({ target, key, repeat, isComposing }) => {
      if (!isPrivate(target) || key !== "Enter" || repeat || isComposing) return;
      // Enter must not confirm an agent's call: the person may only have meant to finish typing the value.
      if (session.current) button.focus();
      else button.click();
    });
    form.addEventListener("webmcp:error", () => {
      if (names.some((name) => form.querySelector(`[name="${CSS.escape(name)}"][aria-invalid]`)))
        bringIntoView(form);
    });

    session.vet = (answer, values) => {
      const isCall = session.current?.agentInvoked;
      const needed =
        answer?.problems?.filter(({ field }) => names.includes(field)).map(({ field }) => field) ?? [];
      const clean = censored(
        answer,
        names.map((name) => `${values[name] ?? ""}`),
      );
      if (!isCall || !needed.length) return clean;
      return {
        ...clean,
        text: `${clean.text}\n\n${session.parts.say("askThePerson", { fields: needed.join(", ") })}`,
      };
    };
  },
};
