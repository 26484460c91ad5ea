// Copies a text that may still be on its way.

/** The forms' buttons write to the clipboard without a `copy` event. */
const COPY_BUTTON = "[data-webmcp-do=copy], [data-webmcp-do=share], .webmcp-menu-copy";

/** In milliseconds. A change that is reported sooner than this was made before the press. */
const REPORT_DELAY = 250;

/** The person may have copied something else before the text arrived. */
export class Overtaken extends Error {}

/** @type {(text: Promise<string>) => Promise<string>} */
function unlessOvertaken(text) {
  const listening = new AbortController();
  const { signal } = listening;
  const start = performance.now();
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Overtaken());
    /** @type {(type: string, counts: (event: Event) => unknown) => void} */
    const giveUpOn = (type, counts) =>
      addEventListener(type, (event) => counts(event) && giveUp(), { capture: true, signal });
    giveUpOn("copy", () => true);
    giveUpOn("cut", () => true);
    giveUpOn("click", ({ target }) => target instanceof Element && target.closest(COPY_BUTTON));
    giveUpOn("clipboardchange", () => performance.now() > start + REPORT_DELAY);
    // A page is not told what is copied in another window.
    giveUpOn("blur", ({ target }) => target === window);
    text.then(resolve, reject);
  }).finally(() => listening.abort());
}

/**
 * Call this during the press: WebKit refuses a write that begins later, but waits for a promised text.
 * @param {Promise<string>} coming
 */
export async function copy(coming) {
  const text = unlessOvertaken(coming);
  if (!navigator.clipboard?.write) return copyByCommand(await text);
  const blob = text.then((whole) => new Blob([whole], { type: "text/plain" }));
  await Promise.all([blob, navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })])]);
}

/** @param {string} text Over plain HTTP, a page has only this older way. */
function copyByCommand(text) {
  let isCopied = false;
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    isCopied = true;
  };
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!isCopied) throw new Error("the browser refused to copy");
}
