// The tab's session storage, which may be full or forbidden. Forms work without it.

/** @type {Map<string, string | undefined>} What could not be stored. It lasts as long as the document. */
const unstored = new Map();

/** @type {(key: string) => any} Undefined if there is nothing. */
export function read(key) {
  try {
    const text = unstored.has(key) ? unstored.get(key) : sessionStorage.getItem(key);
    return JSON.parse(text ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Whether what is written now will outlast the document. */
export function isLasting() {
  write("webmcp:", true);
  write("webmcp:", undefined);
  return !unstored.size;
}

/** @type {(key: string, value: unknown) => void} Undefined removes the key. */
export function write(key, value) {
  const text = JSON.stringify(value);
  try {
    // First, so that a value which no longer fits does not leave an older one behind.
    sessionStorage.removeItem(key);
    if (text) sessionStorage.setItem(key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
}
