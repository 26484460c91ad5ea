// Keeps a `fetch` form's server and private values in step with the keyring.
//
// A server and the values for its origin enter the form's state in one event. So no submission, which is a copy of
// that state's values, can pair a value with another origin.

import { isCredential } from "../core/privacy/secrets.js";
import { asHeld, fieldControlsOf, read, write } from "../page/controls.js";
import { nextTask, say } from "../page/page.js";
import { differing, pick } from "../state/texts.js";
import * as keyring from "./keyring.js";
import { Panel } from "./panel.js";

/** @import {Problem} from "../core/types.js" */
/** @import {GeneratedForm} from "../generated/generated.js" */
/** @import {Remark, Texts} from "../state/types.js" */

/** @type {Credentials[]} */
let inPage = [];
/** The path of the page whose values the keyring has, until the reader leaves it. */
let visited = "";
/** @type {MutationObserver | undefined} */
let leaving;

/** Instant navigation may bring a page anew, as for a search result with a query. That must not cost the token. */
function openKeyring() {
  if (visited !== location.pathname) keyring.load(true);
  visited = location.pathname;
  leaving ??= new MutationObserver(() => {
    if (visited !== location.pathname) visited = "";
  });
  leaving.observe(document, { childList: true, subtree: true });
}

/** @type {(texts: Texts) => boolean} */
const hasAny = (texts) => Object.values(texts).some((text) => text?.[0]);

/** @param {Credentials} [except] */
function updateAll(except) {
  for (const one of inPage) if (one !== except && one.toolForm.form.isConnected) one.update();
}

export class Credentials {
  /** Whether a change of server has emptied the values. The message stays until new ones are entered. */
  #wasEmptied = false;
  /** Whether the server is being typed key by key. The beginning of an address is often an origin too. */
  #isTyping = false;

  /** @param {GeneratedForm} toolForm */
  constructor(toolForm) {
    const { form, spec, state } = toolForm;
    this.toolForm = toolForm;
    this.server = spec.fields.find((field) => field.server);
    const fields = spec.fields.filter(isCredential);
    this.names = fields.map(({ name }) => name);
    /**
     * By name, what the keyring calls each value. A property of an API's body belongs to its operation:
     * the password that signs in must not become the one that "update a user" sets.
     */
    this.keys = Object.fromEntries(
      fields.map(({ name, judged, facts }) => [
        name,
        judged && facts?.place === "body" ? `${name} ${form.dataset.webmcpRoute}` : name,
      ]),
    );
    // In an API, the field has another name where a parameter is called "server".
    const serverName = spec.fetch.api ? "server" : this.server?.name;
    const offered = this.server
      ? [serverName, this.server.options?.toSorted() ?? this.#serverIn(state.traits.defaults)]
      : [this.#url];
    /** Forms of one API that offer the same servers, in a field of the same name, share the choice. */
    this.offer = JSON.stringify(spec.fetch.api ? [...offered, spec.fetch.api] : offered);
    this.panel = new Panel(this, updateAll);
    if (!inPage.some((one) => one.toolForm.form.isConnected)) {
      inPage = [];
      openKeyring();
    }
    inPage.push(this);
    const control = fieldControlsOf(form).find(({ name }) => name === this.server?.name);
    if (control) this.#followTyping(control);
  }

  /** @param {HTMLElement} control the server's */
  #followTyping(control) {
    control.addEventListener("beforeinput", ({ data, isComposing, inputType }) => {
      this.#isTyping = isComposing || data?.length === 1 || inputType.startsWith("delete");
    });
    control.addEventListener("blur", async () => {
      await nextTask(); // Chromium takes the focus for a call, and we give it back.
      if (document.activeElement !== control || !document.hasFocus()) this.finishNaming();
    });
  }

  /** @param {Texts} texts */
  #serverIn(texts) {
    return (this.server && texts[this.server.name]?.[0]) ?? "";
  }

  /** @returns {string} */
  get #url() {
    const { host, spec, state } = this.toolForm;
    if (!this.server) return host.urlOf(spec.fetch.url === undefined ? "action" : "target");
    return keyring.serverFor(this.offer) ?? this.#serverIn(state.traits.defaults);
  }

  get origin() {
    return keyring.originOf(this.#url);
  }

  /** The key of this form's values in the keyring: its API at the server's origin or, until there is one, the offer. */
  get place() {
    return this.server && keyring.isWaiting(this.offer) ? this.offer : this.#placeAt(this.#url);
  }

  /** @param {string} url */
  #placeAt(url) {
    return keyring.placeFor(url, this.toolForm.spec.fetch.api) || this.offer;
  }

  /** Whether no earlier form of the page asks for values for the same place. */
  get isFirst() {
    return inPage.find((one) => one.names.length && one.place === this.place) === this;
  }

  /** @returns {Texts} What the form should hold. */
  get #wanted() {
    const kept = new Map(Object.entries(keyring.valuesAt(this.place)));
    const values = Object.fromEntries(this.names.map((name) => [name, kept.get(this.keys[name]) ?? [""]]));
    const server = this.server && { [this.server.name]: [this.#url] };
    return asHeld(this.toolForm.form, { ...values, ...server });
  }

  /**
   * Passes the person's edit on to the other forms, and adds what follows from it in this one.
   * @type {(changes: Texts, values?: Texts) => {changes: Texts, remark?: Remark}}
   */
  take(changes, values = this.toolForm.state.own.values) {
    const { server, offer } = this;
    const typed = pick(changes, this.names);
    const [before, after] = [values, { ...values, ...changes }].map((texts) => this.#serverIn(texts));
    const isChosen = before !== after;
    if (!isChosen && !Object.keys(typed).length) return { changes };

    // At the start, the form still shows its default server, and the keyring may have another.
    const shown = server && !keyring.isWaiting(offer) ? this.#placeAt(before) : this.place;
    // A value that arrives together with a change of origin is dropped, since it may be meant for either.
    if (shown === offer || keyring.originOf(before) === keyring.originOf(after))
      keyring.give(
        shown,
        Object.fromEntries(Object.entries(typed).map(([name, text]) => [this.keys[name], text])),
      );
    if (isChosen) keyring.choose(offer, after);
    if (!this.#isTyping) this.#assign();
    updateAll(this);

    const wanted = isChosen ? this.#wanted : typed;
    const hadAny = this.#wasEmptied || hasAny(pick({ ...values, ...typed }, this.names));
    this.#wasEmptied = isChosen && hadAny && !hasAny(pick(wanted, this.names));
    const remark = this.#wasEmptied ? { keys: ["serverChanged"] } : undefined;
    return { changes: { ...changes, ...wanted }, remark };
  }

  /** @type {(typed: Texts) => Texts} What the form starts with. `typed` was entered before the script had loaded. */
  first(typed) {
    return { ...this.take(typed).changes, ...this.#wanted };
  }

  /** The inline script has put back what the controls held before this script loaded, over what the keyring gave. */
  takeRefill() {
    const { form, state } = this.toolForm;
    const { defaults } = state.traits;
    const controls = fieldControlsOf(form).filter(
      ({ name }) => this.names.includes(name) || name === this.server?.name,
    );
    const early = read(controls);
    write(controls, state.own.values);
    this.take(pick(early, differing(early, defaults)), defaults);
  }

  /** @returns {boolean} whether values were waiting for the server that is now named */
  #assign() {
    const isDue = keyring.isWaiting(this.offer) && !!this.origin;
    if (isDue) keyring.assign(this.offer, this.#placeAt(this.#url));
    return isDue;
  }

  /** The person has left the server's field, or submitted the form. */
  finishNaming() {
    this.#isTyping = false;
    if (this.#assign()) updateAll();
  }

  /** @returns {Problem[]} A call must not take a waiting value to an address that is half typed. */
  get problems() {
    const { server, offer, origin } = this;
    return server && origin && keyring.isWaiting(offer)
      ? [{ field: server.name, message: say("needed") }]
      : [];
  }

  update() {
    const { toolForm } = this;
    if (toolForm.hasPendingEdits) toolForm.takeEdits();
    const wanted = this.#wanted;
    const changes = pick(wanted, differing(wanted, toolForm.state.own.values));
    if (Object.keys(changes).length) toolForm.dispatch({ type: "supplied", changes });
    else this.panel.render();
  }

  /** The page is back from the browser's cache. */
  comeBack() {
    keyring.load(false);
    updateAll();
  }
}
