// Under Material's instant navigation, the first link within a page that was loaded in full fetches that page again
// and replaces it. Its forms would lose their answers, reviews and secrets. So such a link is left to the browser,
// until Material has navigated once. From then on, it only scrolls.

/** @type {(url: {origin: string, pathname: string, search: string}) => string} */
const pageOf = ({ origin, pathname, search }) => origin + pathname + search;

export function leaveLinksWithinToBrowser() {
  const page = pageOf(location);
  const untilNavigated = new AbortController();
  const options = { capture: true, signal: untilNavigated.signal };
  addEventListener("DOMContentLoaded", () => {
    /** @type {any} */ (window).location$?.subscribe(() => untilNavigated.abort());
  });

  /** @param {MouseEvent} event */
  function clicked(event) {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    // Material passes over a link that has a target.
    if (link?.hash && pageOf(link) === page) link.target ||= "_self";
  }
  addEventListener("click", clicked, options);
  // The browser fires this for such a link, and Material would follow it too.
  addEventListener(
    "popstate",
    (event) => pageOf(location) === page && event.stopImmediatePropagation(),
    options,
  );
}
