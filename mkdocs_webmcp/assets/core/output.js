// `output`: a template's text.

/** @type {import("./types.js").Needs["perform"]} */
export function output(spec, values, needs) {
  const text = `${needs.evaluate(spec.output.template, values, needs)}`.replace(/\n$/, "");
  return { text, view: { text } };
}
