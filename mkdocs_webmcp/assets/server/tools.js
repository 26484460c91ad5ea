// Lists a site's tools and answers calls to them, as `mcp/tools.py` does.

import agreed from "../core/base/agreed.json" with { type: "json" };
import { phrase } from "../core/base/messages.js";
import { answerOverMcp } from "../core/call.js";
import { currentSpec } from "../core/earlier-specs.js";
import { offlineHost } from "../core/offline-host.js";
import { ownArguments } from "../core/served.js";
import { answerSiteTool } from "../core/site/answer.js";
import { matches, resolve } from "../page/web.js";
import { toolOfUri, viewOf } from "./apps.js";
import { readText } from "./deployment.js";
import { DEPLOY_AGAIN, SiteError } from "./errors.js";

/** @import {Answer, Host, Spec} from "../core/types.js" */
/** @import {Deployment} from "./deployment.js" */
/** @import {AppsFile, FormFile, Offer, Read} from "./types.js" */
/** @typedef {Omit<FormFile, "spec"> & {spec: Spec, specText: string, decoded: Host["data"]}} Form */

/** @type {(file: FormFile) => Form} */
const prepared = (file) => ({
  ...file,
  spec: currentSpec(JSON.parse(file.spec)),
  specText: file.spec,
  decoded: new Map(),
});

/** @type {(offers: Offer[], wanted: string | null) => Offer} */
function offerIn(offers, wanted) {
  const tagOf = (/** @type {string} */ language) => language.toLowerCase().replace("_", "-");
  const tag = tagOf(wanted ?? "");
  const near = offers.filter(
    ({ language }) => !tag || !language || tagOf(language).split("-")[0] === tag.split("-")[0],
  );
  if (near.length) return near.find(({ language }) => tagOf(language) === tag) ?? near[0];
  const known = offers.map(({ language }) => language).join(", ");
  throw new SiteError(`the site has no pages in '${tag.slice(0, 20)}'; give ?lang= one of: ${known}`);
}

export class SiteTools {
  /**
   * @param {Deployment} deployment
   * @param {Read} read
   * @param {URL} url the request's, which may name a language
   */
  constructor(deployment, read, url) {
    this.deployment = deployment;
    this.read = read;
    this.offer = offerIn(deployment.index.offers, url.searchParams.get("lang"));
    this.root = deployment.index.url?.replace(/\/?$/, "/") ?? `${url.origin}/`;
  }

  /** @returns {Promise<{name: string}[]>} */
  list() {
    return this.deployment.load(this.read, this.offer.list);
  }

  /** @returns {Promise<AppsFile>} What a client with MCP Apps gets. */
  async apps() {
    const path = this.offer.apps;
    return path
      ? this.deployment.load(this.read, path)
      : { tools: await this.list(), resources: [], around: "" };
  }

  /** @type {(uri: unknown) => Promise<object | undefined>} A resource's contents, if there is such a form. */
  async view(uri) {
    const { deployment, read, root } = this;
    const { resources, around } = await this.apps();
    const resource = resources.find(({ name }) => name === toolOfUri(uri));
    if (!resource) return;
    /** @type {Form} */
    const form = await deployment.load(read, this.offer.forms[resource.name], prepared);
    const [html, words, tree, data] = await Promise.all(
      [around, form.words, form.view, form.data].map((path) => path && deployment.load(read, path)),
    );
    const { served, urls, lang, specText: spec } = form;
    const texts = { spec, tree: JSON.stringify(tree), data: JSON.stringify(data) };
    const text = viewOf(html, { ...texts, served, urls, root, lang, words });
    return { uri, mimeType: resource.mimeType, _meta: resource._meta, text };
  }

  /** @type {(name: string, input: object) => Promise<Answer & {source?: string}>} */
  async call(name, input) {
    const { deployment, offer, root } = this;
    if (Object.hasOwn(offer.forms, name)) return this.#callForm(offer.forms[name], input);
    if (offer.siteTools.includes(name)) {
      const read = (/** @type {string} */ path) => readText(this.read, path);
      const site = { root, language: offer.language, resolve, read, memory: deployment.memory };
      return answerSiteTool(name, ownArguments(input), site);
    }
    if (Object.hasOwn(offer.pages, name))
      throw new SiteError(
        `'${name}' works only in its page; send the reader to ${resolve(offer.pages[name], root)}`,
      );
    const names = (await this.list()).map((tool) => tool.name);
    const known = [
      ...names.slice(0, agreed.mostToolsNamed),
      ...(names.length > agreed.mostToolsNamed ? ["…"] : []),
    ].join(", ");
    throw new SiteError(`the site has no tool '${name.slice(0, 128)}'; use one of: ${known}`);
  }

  /** @type {(path: string, input: object) => Promise<Answer>} */
  async #callForm(path, input) {
    try {
      /** @type {Form} */
      const form = await this.deployment.load(this.read, path, prepared);
      if (form.spec.version > agreed.specVersion)
        throw new SiteError(`the site is newer than this endpoint; ${DEPLOY_AGAIN}`);
      const served = { ...form.served, page: `${resolve(form.served.page, this.root)}` };
      return await answerOverMcp(form.spec, served, input, await this.#hostFor(form));
    } catch (error) {
      if (error instanceof SiteError) throw error;
      throw new SiteError(
        `this endpoint cannot run the tool, so the site may be newer than it; ${DEPLOY_AGAIN}`,
      );
    }
  }

  /** @type {(form: Form) => Promise<Host>} The core's host on a server. */
  async #hostFor({ urls, rows, data, words, decoded }) {
    const load = (/** @type {string} */ path) => this.deployment.load(this.read, path);
    const phrases = await load(words);
    return offlineHost({
      say: (key, values) => phrase(phrases, key, values),
      matches,
      resolve,
      urlOf: (role) => resolve(urls[role] ?? "", this.root) ?? "",
      rows: () => load(rows),
      dataFile: () => load(data),
      data: decoded,
    });
  }
}
