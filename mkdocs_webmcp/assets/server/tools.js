// The one tool layer: what a site offers over MCP, and the answers to calls. The endpoint and `mcp` both run it.

import coreAgreed from "../core/base/agreed.json" with { type: "json" };
import { answerFor, phrase, refusal } from "../core/base/messages.js";
import { behaviorOf } from "../core/behaviors.js";
import { answerOverMcp } from "../core/call.js";
import { currentSpec } from "../core/earlier-specs.js";
import { offlineHost } from "../core/offline-host.js";
import { ownArguments } from "../core/served.js";
import { answerSiteTool } from "../core/site/answer.js";
import { writeRequest } from "../core/write-request.js";
import agreed from "./agreed.json" with { type: "json" };
import { tooNew, unreadable } from "./deployment.js";
import { INVALID_PARAMS, isOutOfMemory, ProtocolError, SiteError } from "./errors.js";
import { findOperation, valuesIn } from "./operations.js";

/** @import {Answer, Host, Spec} from "../core/types.js" */
/** @import {Deployment} from "./deployment.js" */
/** @import {AppsFile, FormFile, Offer, Operation, OperationFile, Platform, SpecFile} from "./types.js" */
/**
 * @template {SpecFile} File
 * @typedef {Omit<File, "spec"> & {spec: Spec, specText: string, decoded: Host["data"]}} Prepared
 */
/** @typedef {Prepared<FormFile>} Form */
/** @typedef {Answer & {source?: string}} CitedAnswer */

const MOST_TOOLS_NAMED = 30;
const WRITE_REQUEST = "write_request";

/** @type {(uri: unknown) => string | undefined} The version is ignored, so an old conversation gets today's form. */
const toolOfUri = (uri) =>
  typeof uri === "string" ? /^ui:\/\/form\/([\w-]+)\/\w+\.html$/.exec(uri)?.[1] : undefined;

/** @type {(around: [string, string], parcel: import("../chat/types.js").Parcel) => string} No text can end its element. */
const viewOf = (around, parcel) => around.join(JSON.stringify(parcel).replaceAll("<", "\\u003c"));

/** @type {(file: SpecFile, platform: Platform, fits: (spec: Spec) => unknown) => Prepared<SpecFile>} */
function prepared(file, platform, fits) {
  const stored = JSON.parse(file.spec);
  if (stored.version > coreAgreed.specVersion) throw tooNew(platform);
  if (!(stored.version >= 1 && fits(stored))) throw new TypeError("it is no spec for a server");
  return { ...file, spec: currentSpec(stored), specText: file.spec, decoded: new Map() };
}

/**
 * Over MCP a lookup has one parameter more than its form, for the number of rows.
 * @type {(form: Form, input: Record<string, unknown>, host: Host) => Promise<CitedAnswer>}
 */
async function answerOfForm({ spec, served, limitParameter: name }, input, host) {
  if (!name) return answerOverMcp(spec, served, input, host);
  const { [name]: given, ...others } = input;
  if ((given ?? "") === "") return answerOverMcp(spec, served, others, host);
  const limit = typeof given === "string" || typeof given === "number" ? Number(given) : Number.NaN;
  if (Number.isInteger(limit) && limit >= 1 && limit <= agreed.maxLookupRows)
    return answerOverMcp({ ...spec, lookup: { ...spec.lookup, limit } }, served, others, host);
  const message = `Give a whole number from 1 to ${agreed.maxLookupRows}.`;
  return answerFor(refusal([{ field: name, message }]));
}

/** @type {(error: unknown) => Answer} Any other error is thrown on. */
function answerToRefusal(error) {
  if (!Object(error).problems) throw error;
  return answerFor(error);
}

/** @type {(operation: Operation, form: Prepared<OperationFile>) => string} */
function parametersOf({ route }, { spec, parameters }) {
  const list = parameters ? `Parameters of ${route}:\n${parameters}` : `${route} has no parameters.`;
  const names = spec.fields.filter((field) => field.private && !field.server).map(({ name }) => name);
  return names.length
    ? `${list}\n\nLeave these out, since each gets a variable or a placeholder: ${names.join(", ")}.`
    : list;
}

/**
 * The parameters come with a refusal, and with a call that has no arguments, whose caller may not know them yet.
 * @type {(operation: Operation, form: Prepared<OperationFile>, input: Record<string, unknown>, host: Host) => Promise<Answer>}
 */
async function answerOfOperation(operation, form, input, host) {
  /** @type {(answer: Answer) => Answer} */
  const withParameters = ({ status, text }) => ({
    status,
    text: `${text}\n\n${parametersOf(operation, form)}`,
  });
  try {
    const values = valuesIn(input);
    const answer = await writeRequest(form.spec, values, host);
    // Only a bug has no summary.
    if (answer.status === "error" && !answer.summary) throw new Error(answer.text);
    return answer.status === "ok" && Object.keys(values).length ? answer : withParameters(answer);
  } catch (error) {
    return withParameters(answerToRefusal(error));
  }
}

export class SiteTools {
  /**
   * @param {Deployment} deployment
   * @param {Offer} offer one of the deployment's
   * @param {string} root the URL that links begin with
   * @param {Platform} platform
   */
  constructor(deployment, offer, root, platform) {
    this.deployment = deployment;
    this.offer = offer;
    this.root = root;
    this.platform = platform;
  }

  /** @returns {Promise<{name: string}[]>} */
  list() {
    return this.#load(this.offer.list);
  }

  /** @returns {Promise<AppsFile>} The forms that a chat can show. */
  async apps() {
    return this.offer.apps ? this.#load(this.offer.apps) : { resources: [], around: "" };
  }

  /** @type {(uri: unknown) => Promise<object | undefined>} A resource's contents, if there is such a form. */
  async view(uri) {
    const { resources, around } = await this.apps();
    const resource = resources.find(({ name }) => name === toolOfUri(uri));
    if (!resource) return;
    const text = await this.#withForm(resource.name, async (form) => {
      const [html, words, tree, data] = await Promise.all([
        this.#load(around),
        this.#load(form.words),
        this.#text(form.view),
        this.#text(form.data),
      ]);
      const { served, urls, lang, specText: spec } = form;
      return viewOf(html, { spec, tree, data, served, urls, root: this.root, lang, words });
    });
    return { uri, mimeType: resource.mimeType, _meta: resource._meta, text };
  }

  /**
   * A new kind of tool gets a line here, and its description in `built/served/listing.py`.
   * @type {(name: string, input: Record<string, unknown>) => Promise<CitedAnswer>}
   */
  async call(name, input) {
    const { forms, siteTools, pages, operations } = this.offer;
    if (Object.hasOwn(forms, name)) return this.#callForm(name, input);
    if (siteTools.includes(name)) return this.#callSiteTool(name, input);
    if (operations && name === WRITE_REQUEST) return this.#writeRequest(input).catch(answerToRefusal);
    if (Object.hasOwn(pages, name)) throw await this.#needsPage(name);
    const names = (await this.list()).map((tool) => tool.name);
    const known = names.length > MOST_TOOLS_NAMED ? [...names.slice(0, MOST_TOOLS_NAMED), "…"] : names;
    const message = `The site has no tool '${name.slice(0, 128)}'; use one of: ${known.join(", ")}`;
    throw new ProtocolError(200, INVALID_PARAMS, message);
  }

  /** @returns {Promise<Operation[]>} */
  async #operations() {
    return this.offer.operations ? this.#load(this.offer.operations) : [];
  }

  /** @type {(name: string) => Promise<SiteError>} */
  async #needsPage(name) {
    const isOperation = (await this.#operations()).some((one) => one.file && one.name === name);
    const other = isOperation
      ? `call ${WRITE_REQUEST} with operation "${name}" for its curl command, or `
      : "";
    const page = this.#urlOf(this.offer.pages[name]);
    return new SiteError(`'${name}' works only in its page; ${other}send the reader to ${page}`);
  }

  /** @type {(input: Record<string, unknown>) => Promise<CitedAnswer>} */
  async #writeRequest(input) {
    const operation = findOperation(await this.#operations(), input.operation, (page) => this.#urlOf(page));
    const { status, text } = await this.#withFile(
      operation.file,
      (spec) => spec.fetch.curl,
      async (form) => {
        const urlOf = (/** @type {string} */ role) => this.#addressInCommand(form.urls[role] ?? "");
        return answerOfOperation(operation, form, input, { ...(await this.#hostFor(form)), urlOf });
      },
    );
    return {
      status,
      text,
      source: status === "ok" ? `Page to cite: ${this.#urlOf(operation.page)}` : undefined,
    };
  }

  /** @type {(name: string, input: object) => Promise<Answer>} */
  #callSiteTool(name, input) {
    const { root, offer, platform, deployment } = this;
    return answerSiteTool(name, ownArguments(input), {
      root,
      language: offer.language,
      resolve: platform.host.resolve,
      read: platform.read,
      memory: deployment.memory,
      overMcp: true,
    });
  }

  /** @type {(name: string, input: Record<string, unknown>) => Promise<CitedAnswer>} */
  #callForm(name, input) {
    return this.#withForm(name, async (form) => {
      const served = { ...form.served, page: this.#urlOf(form.served.page) };
      return answerOfForm({ ...form, served }, input, await this.#hostFor(form));
    });
  }

  /** @type {<Result>(name: string, use: (form: Form) => Promise<Result>) => Promise<Result>} */
  #withForm(name, use) {
    return this.#withFile(this.offer.forms[name], (spec) => behaviorOf(spec).perform, use);
  }

  /** @type {<Result>(path: string, fits: (spec: Spec) => unknown, use: (form: any) => Promise<Result>) => Promise<Result>} */
  async #withFile(path, fits, use) {
    const { platform } = this;
    try {
      return await use(await this.#load(path, (file) => prepared(file, platform, fits)));
    } catch (error) {
      if (error instanceof SiteError || isOutOfMemory(error)) throw error;
      throw new SiteError(
        `the tool's spec is damaged, or too new for this server; build the site again, or ${platform.howToUpgrade}`,
      );
    }
  }

  /** @type {(form: Prepared<SpecFile>) => Promise<Host>} The core's host on a server. */
  async #hostFor(form) {
    const paths = [form.words, form.rows, form.data];
    const [phrases, rows, data] = await Promise.all(paths.map((path) => path && this.#load(path)));
    return offlineHost({
      ...this.platform.host,
      say: (key, values) => phrase(phrases, key, values),
      urlOf: (role) => this.#urlOf(form.urls[role] ?? ""),
      rows: () => rows,
      dataFile: () => data,
      data: form.decoded,
    });
  }

  /** @type {(path: string, prepare?: (file: any) => any) => Promise<any>} */
  #load(path, prepare) {
    return this.deployment.load(this.platform, path, prepare);
  }

  /** @type {(path?: string) => Promise<string>} Empty without a path. */
  async #text(path) {
    if (!path) return "";
    const text = await this.platform.read(path);
    if (text === undefined) throw unreadable(path);
    return text;
  }

  /** @type {(url: string) => string} A folder without `site_url` has no address that a request could go to. */
  #addressInCommand(url) {
    const absolute = this.#urlOf(url);
    if (!absolute.startsWith("file:")) return absolute;
    if (url.startsWith("//")) return `https:${url}`;
    return url.startsWith("/") ? `<origin>${url}` : `<site>/${url}`;
  }

  /** @type {(url: string) => string} */
  #urlOf(url) {
    const absolute = this.platform.host.resolve(url, this.root);
    if (!absolute) throw new SiteError("the tool's link is damaged; build the site again");
    return absolute;
  }
}
