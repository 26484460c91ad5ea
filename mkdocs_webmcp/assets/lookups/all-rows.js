// Takes a lookup's filter away: when the person asks, or when a link leads to a row that it may hide.

import { fold } from "../core/base/fold.js";
import { LINK_KEY } from "../core/fields/spec.js";
import { asHeld } from "../page/controls.js";
import { isOpen } from "../state/sides.js";
import { differing, matches, pick } from "../state/texts.js";

/** @import {GeneratedForm} from "../generated/generated.js" */

const HEADING = "h1, h2, h3, h4, h5, h6";

/** @type {(toolForm: GeneratedForm) => import("../state/types.js").Texts} Each filter as it is when empty. */
const emptyFilters = ({ form, spec }) =>
  asHeld(form, Object.fromEntries(spec.lookup.filters.map(({ field }) => [field, []])));

/** @param {GeneratedForm} toolForm */
export function showAllRows(toolForm) {
  if (isOpen(toolForm.state.call)) return;
  // As a reset, so that Undo brings the filter back.
  toolForm.dispatch({ type: "resetByPerson" });
  const empty = emptyFilters(toolForm);
  const changes = pick(empty, differing(empty, toolForm.state.own.values));
  if (toolForm.answerArea.table && Object.keys(changes).length)
    toolForm.dispatch({ type: "edited", changes });
}

/** @type {(node: Element) => string | undefined} The anchor of the section that `node` is in. */
const sectionOf = (node) =>
  [...document.querySelectorAll(HEADING)].findLast(
    (heading) => heading.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING,
  )?.id;

/** @type {(url: URL) => string[]} What was searched for: in Material's `h`, Sphinx's `highlight`, or a text fragment. */
function wordsIn({ searchParams, hash }) {
  const [, quoted = ""] = hash.split(":~:");
  const texts = [
    searchParams.get("h"),
    searchParams.get("highlight"),
    new URLSearchParams(quoted).get("text"),
  ];
  return fold(texts.filter(Boolean).join(" "))
    .split(/[\s,]+/)
    .filter(Boolean);
}

/**
 * A search result names only a section, so a link to the table's section counts too, unless `isWithinPage`:
 * the reader who filters a table and then uses the table of contents wants their filter.
 * @type {(toolForm: GeneratedForm, url: URL, isWithinPage?: boolean) => void}
 */
export function followLinkToRow(toolForm, url, isWithinPage) {
  const { answerArea, state } = toolForm;
  if (url.hash.startsWith(`#${LINK_KEY}`)) return;
  const { table, element } = answerArea;
  const [anchor] = url.hash.slice(1).split(":~:");
  const id = new URLSearchParams(`id=${anchor}`).get("id");
  const rows = table?.all ?? [...element.querySelectorAll("tbody tr")];
  const selector = `[id="${CSS.escape(`${id}`)}"]`;
  const row = id ? rows.find((one) => one.matches(selector) || one.querySelector(selector)) : undefined;
  const words = isWithinPage ? [] : wordsIn(url);
  /** @type {(one: Element) => boolean} */
  const hasWord = (one) => words.some((word) => fold(one.textContent).includes(word));
  const leadsToRow = row ? !(isWithinPage && row.isConnected) : rows.some(hasWord);
  const leadsToSection = !isWithinPage && !!id && id === sectionOf(table?.element ?? element);
  const isFilteredByPerson = !matches(state.own.values, state.traits.defaults);
  const isFiltered = table ? !matches(state.own.values, emptyFilters(toolForm)) : isFilteredByPerson;
  if (!(leadsToRow && isFiltered) && !(leadsToSection && isFilteredByPerson)) return;
  showAllRows(toolForm);
  if (row) table?.scrollToRow(row);
}
