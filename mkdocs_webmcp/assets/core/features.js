// The code that only some forms need. Code that every form needs reaches it through this table, and never imports it.
// A page fills the table from its `entries/with-*.js`, and other programs import `all-features.js`.

/** @import {Features} from "./feature-types.js" */

export const features = /** @type {Features} */ ({});

/** @type {<Name extends keyof Features>(name: Name, code: Partial<Features[Name]>) => void} */
export function addFeature(name, code) {
  features[name] = { ...features[name], ...code };
}
