// Calls a form's tool by the path that `registerTool` calls take, in any browser.

/**
 * @typedef {object} Entry what `audit/inspector.py` writes for a tool
 * @property {{name: string, description: string, inputSchema: any}} tool
 * @property {object | null} example
 * @property {string[]} findings
 * @property {Record<string, string>} words
 */

/** @type {(schema: {type: string, enum?: string[], minimum?: number}) => unknown} */
const blankFor = ({ type, enum: options, minimum }) =>
  options?.find(Boolean) ?? { boolean: false, number: minimum ?? 0, array: [] }[type] ?? "";

/** @type {(entry: Entry) => object} The first example, else a blank for each required parameter. */
export const firstArguments = ({ example, tool: { inputSchema } }) =>
  example ??
  Object.fromEntries(
    inputSchema.required.map((/** @type {string} */ name) => [name, blankFor(inputSchema.properties[name])]),
  );

/** @type {(form: HTMLFormElement, entry: Entry, input: unknown, signal: AbortSignal) => Promise<string>} */
export async function call(form, { tool, words }, input, signal) {
  const attendantOf = Reflect.get(form, Symbol.for("webmcp"));
  if (!attendantOf) throw new Error("The form's scripts have not loaded.");
  const [script, attendant] = await Promise.all([
    import(new URL("imperative.js", import.meta.url).href),
    attendantOf(),
  ]);
  const leaving = new AbortController().signal; // Never aborts: the panel is removed along with its form.
  const answer = await script.default(attendant, input, { schema: tool.inputSchema, words, signal, leaving });
  return typeof answer === "string" ? answer : JSON.stringify(answer);
}
