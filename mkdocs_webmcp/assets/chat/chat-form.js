// A generated form in a chat. It shows the model's call, and tells the model what the person changes.

import { execute } from "../calls/imperative.js";
import { stringify } from "../core/base/numbers.js";
import { withTextsParsed, wrongArguments } from "../core/fields/arguments.js";
import { schemaOf } from "../core/fields/schema.js";
import { secretNames, withoutSecretsIn } from "../core/privacy/secrets.js";
import { ownArguments } from "../core/served.js";
import { wordingOf } from "../form/render.js";
import { GeneratedForm } from "../generated/generated.js";
import { Judging } from "../generated/judging.js";
import { say } from "../page/page.js";
import { answerOf, outcomeOf } from "../state/display.js";
import { front } from "../state/sides.js";
import { differing, union, without } from "../state/texts.js";
import { inChat, tell } from "./surroundings.js";

/** In milliseconds. Keys that come faster than this cause one message to the model. */
const PAUSE = 200;

export class ChatForm extends GeneratedForm {
  /** @type {string[]} The fields that the person has changed, or that had to follow. */
  #changed = [];
  #timer = 0;

  /**
   * @param {HTMLFormElement} form
   * @param {import("./types.js").Parcel} parcel
   * @param {import("./bridge.js").Bridge} bridge
   */
  constructor(form, parcel, bridge) {
    super(form, inChat(parcel, bridge));
    this.served = parcel.served;
    this.bridge = bridge;
    // A sandboxed frame may forbid submission, and then fires no `submit`. Enter in a field clicks too.
    form.addEventListener("click", (event) => {
      if (event.defaultPrevented || !this.button.contains(/** @type {Node} */ (event.target))) return;
      event.preventDefault();
      this.submitted(new SubmitEvent("submit"));
    });
  }

  /** @param {object} given the call's arguments. Those that no field can hold are left out, and named. */
  async show(given) {
    const { spec, form } = this;
    const schema = schemaOf(spec);
    const input = withTextsParsed(schema, ownArguments(given, this.served.parameters, schema));
    const problemsWith = (/** @type {[string, unknown]} */ [name, value]) =>
      wrongArguments(schema, { [name]: value }, say);
    const entries = Object.entries(input);
    const problems = entries.flatMap(problemsWith);
    // A form that has the focus would keep the call out of sight.
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    await execute(this, schema, Object.fromEntries(entries.filter((entry) => !problemsWith(entry).length)));
    if (!problems.length) return;
    // The status line must not say "Done." of a call that was refused.
    if (answerOf(this.state)?.status === "ok") this.refuse();
    tell(outcomeOf({ status: "invalid", text: "", problems }, wordingOf(form)));
  }

  /** @param {import("../state/types.js").Event} event */
  dispatch(event) {
    const before = front(this.state).values;
    super.dispatch(event);
    const names = differing(front(this.state).values, before);
    const isByPerson = ["edited", "undone", "resetByPerson"].includes(event.type);
    if (!names.length || !(isByPerson || (event.type === "settled" && this.#changed.length))) return;
    this.#changed = union(this.#changed, names);
    tell();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.tellModel(), PAUSE);
  }

  /** Each message replaces the one before, so it has all the changes. */
  async tellModel() {
    if (!this.#timer) return;
    clearTimeout(this.#timer);
    this.#timer = 0;
    const { spec, served, state } = this;
    // The context outlasts the call, so it has none of the model's own secrets either.
    const judging = new Judging(this, front(state), undefined, { fromAgent: {} });
    const answer = (await judging.objection()) ?? (await judging.outcome());
    const told = withoutSecretsIn(spec, judging.values);
    const safeNames = new Map(Object.entries(served.parameters).map(([safe, own]) => [own, safe]));
    const values = without(this.#changed, secretNames(spec)).map((name) => [
      safeNames.get(name) ?? name,
      told[name] ?? null,
    ]);
    const said = say("fromPerson", { values: stringify(Object.fromEntries(values)) });
    const text = `${served.name}: ${said}\n\n${(answer.masked ?? answer).text}`;
    this.bridge.request("ui/update-model-context", { content: [{ type: "text", text }] });
  }
}
