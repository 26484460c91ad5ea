// Says which fields have changed as a result of the person's edit in another.

import { wordingOf } from "../form/render.js";
import { byName } from "../page/controls.js";
import { say } from "../page/page.js";
import { same } from "../state/texts.js";

/** @import {Control} from "../page/controls.js" */
/** @import {Conditions, Side} from "../state/types.js" */

/** @type {(controls: Control[], texts: string[]) => string} */
function labelsOf(controls, texts) {
  const parts = controls[0] instanceof HTMLSelectElement ? [...controls[0].options] : controls;
  const labels = texts.filter(Boolean).map((text) => {
    const part = parts.find(({ value }) => value === text);
    return (part?.closest("label")?.querySelector("span") ?? part)?.textContent || text;
  });
  return labels.join(", ") || "—";
}

/** @type {(form: HTMLFormElement, conditions: Conditions, side: Side) => string} `side` still has the conditions from before the edit. */
export function movesIn(form, { values, fields }, { conditions: earlier, editing }) {
  /** @type {(path: string, controls: Control[]) => string | undefined} */
  function sentenceFor(path, controls) {
    const { applies, moved, isReset, available, entry } = fields[path] ?? {};
    // A replacement within a list or an object is not stored, so it recurs at each edit. It is reported once.
    const isMoved = moved && (Object.hasOwn(values, path) || !earlier?.fields[path]?.moved);
    const isSet = applies && editing?.alsoSet?.includes(path) && !same(values[path], earlier?.values[path]);
    if (!isMoved && !isSet) return;
    const [field, texts] = [wordingOf(form).labelOf(path), isMoved ? entry : values[path]];
    if (isReset) return say("fieldWasReset", { field });
    if (controls[0].type === "checkbox" && !available)
      return say(texts.length ? "ticked" : "unticked", { field });
    if (available && !texts.some(Boolean)) return say(isMoved ? "dropped" : "emptied", { field });
    return say(isMoved && available ? "moved" : "changed", { field, value: labelsOf(controls, texts) });
  }
  if (!editing?.alsoSet?.length && !Object.values(fields).some(({ moved }) => moved)) return "";
  const all = /** @type {Control[]} */ ([...form.querySelectorAll("input,select,textarea")]);
  return [...byName(all)].flatMap(([path, controls]) => sentenceFor(path, controls) ?? []).join(" ");
}
