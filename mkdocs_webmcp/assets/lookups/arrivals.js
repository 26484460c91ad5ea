// Notes the links that may lead to a lookup's row. Every page with a form has this, since instant navigation may
// lead from any of them to a lookup.

import { features } from "../core/features.js";

/** @import {GeneratedForm} from "../generated/generated.js" */

const SEARCH_RESULT = ".md-search-result a, #mkdocs-search-results a";

/** @type {typeof features.lookups.followLinkToRow} */
function followLinkToRow(toolForm, url, isWithinPage) {
  if (toolForm.spec.lookup) features.lookups.followLinkToRow(toolForm, url, isWithinPage);
}

/**
 * After Reload and Back, the filter stays, whatever the address says.
 * @param {Map<HTMLFormElement, GeneratedForm>} forms those in the page
 * @returns {(toolForm: GeneratedForm) => void} to be called with each form, once it has its draft
 */
export function watchLinksToRows(forms) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // Only the visit's own record has a text fragment.
  const opened = visit?.name.startsWith(location.href.split("#")[0]) ? visit.name : location.href;
  /** The link by which the reader is arriving, also by instant navigation. */
  let arrival = visit?.type === "navigate" ? new URL(opened) : undefined;

  addEventListener(
    "click",
    ({ target, ctrlKey, metaKey, shiftKey }) => {
      const link = target instanceof Element && target.closest("a[href]");
      if (!(link instanceof HTMLAnchorElement) || !link.host || ctrlKey || metaKey || shiftKey) return;
      const url = new URL(link.href);
      const isToThisPage = url.origin === location.origin && url.pathname === location.pathname;
      // Instant navigation may bring the forms anew for a link within the page too.
      arrival = isToThisPage ? undefined : url;
      if (!isToThisPage) return;
      for (const toolForm of forms.values()) followLinkToRow(toolForm, url, !link.matches(SEARCH_RESULT));
    },
    true,
  );
  addEventListener("hashchange", () => {
    for (const toolForm of forms.values()) followLinkToRow(toolForm, new URL(location.href), true);
  });

  return (toolForm) => {
    toolForm.answerArea.table?.onShowAll(() => features.lookups.showAllRows(toolForm));
    if (arrival?.pathname === location.pathname) followLinkToRow(toolForm, arrival);
    // The page's other forms start in this task too.
    setTimeout(() => {
      arrival = undefined;
    });
  };
}
