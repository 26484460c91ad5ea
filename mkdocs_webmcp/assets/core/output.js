// `output`: a template's text.

/** @type {import("./types.js").Needs["perform"]} */
export function output(spec, values, { evaluate, say }) {
  const text = `${evaluate(spec.output.template, values, say)}`.replace(/\n$/, "");
  return { text, view: { text } };
}
