// Draws a generated form's answer.

import { features } from "../core/features.js";
import { setAttribute, statusLine, wordingOf } from "../form/render.js";
import { nameOf } from "../page/agent.js";
import { build, element, say } from "../page/page.js";
import { answerOf, noteFor } from "../state/display.js";
import { front, isInReview, isUnderWay } from "../state/sides.js";
import { matches } from "../state/texts.js";
import { drawAnswer } from "../views/answer.js";
import { noteOf } from "../views/tree.js";
import { LastAnswer } from "./last-answer.js";

/** @import {Answer, Host, Result, Spec, View} from "../core/types.js" */
/** @import {State} from "../state/types.js" */

/** @type {(a: Node, b: Node) => boolean} Whether they differ only in what they hold. */
const isAlike = (a, b) => (a instanceof Text ? b instanceof Text : a.cloneNode().isEqualNode(b.cloneNode()));

/** @type {(shown: Node, wanted: Node) => void} Gives `shown` the contents of `wanted`, and touches only what differs. */
function patch(shown, wanted) {
  if (shown.nodeValue !== wanted.nodeValue) shown.nodeValue = wanted.nodeValue;
  const [before, after] = [[...shown.childNodes], [...wanted.childNodes]];
  for (const [at, node] of after.entries()) {
    if (!before[at]) shown.appendChild(node);
    else if (isAlike(before[at], node)) patch(before[at], node);
    else before[at].replaceWith(node);
  }
  for (const node of before.slice(after.length)) node.remove();
}

export class AnswerArea {
  /** @type {{answer?: Answer, sort: State["sort"], pages: number} | undefined} Undefined while the built answer stands. */
  #drawn;
  /** @type {string | undefined} The `curl` command, which stays whatever the answer is. */
  #command;
  /** @type {Element | undefined} What has come of a reply that is still being read. */
  #progress;
  /** @type {string | undefined} The submission on show, while it is under way. */
  #awaited;

  /**
   * @param {HTMLFormElement} form
   * @param {Spec} spec
   * @param {Host} host
   */
  constructor(form, spec, host) {
    this.form = form;
    this.spec = spec;
    this.host = host;
    this.element = /** @type {HTMLElement} */ (form.querySelector(".webmcp-result"));
    this.#command = this.element.querySelector(".webmcp-command samp")?.textContent ?? undefined;
    this.last = new LastAnswer(this.element);
    this.table = spec.lookup?.headers && features.lookups.PageTable.after(form, spec, host);
    if (form.querySelector(".webmcp-side")) {
      // A chat gets only the form's contents, without its classes.
      form.classList.add("webmcp-split");
      // One box, so that the status line stays in view with the answer.
      this.pane = new features.split.Pane(form, statusLine(form), this.element);
      this.tabs = new features.split.Tabs(this.element, nameOf(form));
    }
    // A frame later, since the cue changes the layout that is being observed.
    if (spec.lookup)
      new ResizeObserver(() => requestAnimationFrame(() => this.#measure())).observe(this.element);
  }

  /** @param {State} state */
  render(state) {
    const side = front(state);
    const answer = answerOf(state);
    const isAsBuilt =
      !this.#drawn && side === state.own && !side.submission && matches(side.values, state.traits.defaults);
    // Emptying it for each keystroke would make the page jump, so the last answer stays, and is made inert.
    const isComing = (state.traits.isLive && !isInReview(state)) || isUnderWay(side.submission);
    const isStale = !answer && !isAsBuilt && isComing;
    const awaited = isUnderWay(side.submission) ? side.submission?.id : undefined;
    if (awaited !== this.#awaited) {
      this.#awaited = awaited;
      this.#progress?.remove();
      this.#progress = undefined;
    }
    this.element.inert = isStale && !this.#progress;
    if (answer || !(isAsBuilt || isStale)) this.#draw(state, answer);
    for (const [at, button] of this.copyButtons.entries())
      setAttribute(button, "data-webmcp-said", state.remark?.button === at ? say("copied") : undefined);
  }

  /** @param {Result} result */
  showCommand(result) {
    this.#command = result.text;
    const code = this.element.querySelector(".webmcp-command samp");
    if (code && code.textContent !== result.text) code.textContent = result.text;
  }

  /** @param {View} view */
  showProgress(view) {
    const [tree] = drawAnswer(this.spec, { status: "ok", text: "", view }, this.host);
    this.#progress = /** @type {Element} */ (build(tree));
    this.#drawn = { sort: null, pages: 1 };
    this.element.inert = false;
    this.#fill([this.#progress]);
    const code = this.#progress.querySelector("pre");
    code?.scrollTo(0, code.scrollHeight);
  }

  /** @type {(nodes: (Node | string)[], isPatched?: boolean) => void} */
  #fill(nodes, isPatched) {
    const command = this.#command && features.requests.drawCommand(this.#command, say);
    if (isPatched) patch(this.element, element("div", {}, ...nodes, build(command)));
    else this.element.replaceChildren(...nodes, build(command));
  }

  get copyButtons() {
    return [...this.element.querySelectorAll("[data-webmcp-do=copy]")];
  }

  /** @type {(state: State, answer?: Answer) => void} */
  #draw(state, answer) {
    const { sort, pages } = state;
    const drawn = this.#drawn;
    if (drawn && drawn.answer === answer && drawn.sort === sort && drawn.pages === pages) return;
    this.#drawn = { answer, sort, pages };
    const isPreview = answer && answer === front(state).preview?.answer;
    const note = isPreview ? noteFor(answer, wordingOf(this.form)) : "";
    const nodes = answer ? drawAnswer(this.spec, answer, this.host, { sort, pages }) : [];
    const scrolled = drawn?.answer === answer && this.#scroller?.scrollLeft;
    const { webmcpDo, webmcpColumn } =
      /** @type {HTMLElement | null} */ (this.element.querySelector(":focus"))?.dataset ?? {};
    const opensApps = answer?.view?.kind === "link";
    const isHalfEdited = state.traits.isLive && front(state).edited.length > 0;
    if (isHalfEdited && answer && answer.status !== "ok" && !answer.view) this.last.keep();
    else this.last.drop();
    // A key changes little of a long text. Other views are replaced, so that they start unscrolled and closed.
    const isPatched = answer?.view?.kind === "output";
    this.#fill(
      [noteOf(note), ...nodes].map((tree) => build(tree, { opensApps })),
      isPatched,
    );
    this.tabs?.draw();
    this.pane?.follow();
    if (webmcpDo) this.#refocus(webmcpDo, webmcpColumn);
    if (scrolled) this.#scroller?.scrollTo(scrolled, 0);
    this.table?.render(answer?.view?.kind === "table" ? answer.view : undefined, sort);
    this.#measure();
  }

  /** @type {(action: string, column?: string) => void} Gives the focus to the button in place of the one that had it. */
  #refocus(action, column) {
    const selector = `[data-webmcp-do="${action}"]${column ? `[data-webmcp-column="${column}"]` : ""}`;
    const button = /** @type {HTMLElement | null} */ (
      this.element.querySelector(`${selector}:not([hidden] *,[tabindex="-1"])`) ?? this.#scroller
    );
    button?.focus({ preventScroll: true });
  }

  get #scroller() {
    return this.element.querySelector(".webmcp-scroller");
  }

  #measure() {
    const scroller = this.#scroller;
    this.element.classList.toggle(
      "webmcp-wide",
      !!scroller && scroller.scrollWidth > scroller.clientWidth + 1,
    );
  }
}
