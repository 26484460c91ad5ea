// Calls the functions that `engine.py` exports.

/** @type {(name: string, ...values: unknown[]) => any} */
export const python = (name, ...values) => /** @type {any} */ (globalThis).call_python(name, ...values);

/** @type {(name: "file" | "read", path: string, Failure?: new (message: string) => Error) => string | undefined} A file's text, if there is such a file. */
export function textFrom(name, path, Failure = Error) {
  const reply = python(name, path);
  // A reply that does not fit in the engine's memory arrives as nothing.
  if (!reply) throw new Error("out of memory");
  const { text, error } = reply;
  if (error) throw new Failure(error);
  return text ?? undefined;
}
