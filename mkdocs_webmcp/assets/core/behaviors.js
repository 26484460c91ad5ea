// The code of each behavior that `vocabulary.py` declares.

import { link } from "./behaviors/link.js";
import { output } from "./behaviors/output.js";
import { features } from "./features.js";
import { valuesFrom } from "./fields/values.js";

/** @import {Behavior, Spec} from "./types.js" */

/** @type {Record<string, Behavior>} */
const BEHAVIORS = {
  plain: { mayHaveEffect: (spec) => spec.plain?.method === "post" },
  output: { perform: output },
  link: { perform: link },
  lookup: { perform: (...given) => features.lookups.lookup(...given) },
  fetch: {
    act: (...given) => features.requests.request(...given),
    validate: (...given) => features.requests.wrongPrivateValues(...given),
    mayHaveEffect: () => true,
  },
  handler: {
    act: (...given) => features.handlers.runHandler(...given),
    validate: (...given) => features.handlers.validateByHandler(...given),
  },
  // No block has this one. It gives the build the first answer of a `fetch` form with `curl`.
  curl: { perform: ({ curl }, _, host) => features.requests.commandFor(curl, valuesFrom(curl, {}), host) },
};

/** @type {(spec: Spec) => Behavior} */
export const behaviorOf = (spec) => BEHAVIORS[spec.behavior];

/** @type {(spec: Spec) => boolean} Whether the browser submits the form, so that the core only validates it. */
export const isNative = (spec) => !(behaviorOf(spec).perform ?? behaviorOf(spec).act);

/** @type {(spec: Spec) => boolean} Whether a submission may change something beyond the page. */
export const hasEffect = (spec) =>
  spec.effect ? spec.effect !== "read-only" : Boolean(behaviorOf(spec).mayHaveEffect?.(spec));
