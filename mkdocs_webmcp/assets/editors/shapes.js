// The body of a value that may have one of several shapes: a select of them, and the chosen one's controls.

import { isMapping, parseExactly, typeOf } from "../core/base/nested.js";
import { stringify } from "../core/base/numbers.js";
import { element, say } from "../page/page.js";
import { optionFor, plain } from "./singles.js";

/** @import {Field, Outline, Shape, Slot} from "../core/types.js" */
/** @import {Place, Step} from "./place.js" */
/** @typedef {Extract<Outline, {is: "shapes"}>} ShapesNode */

/** @type {(field: Field) => {type: string, phrase: string}} A single value's type in JSON, and the phrase for it. */
function singleOf({ kind }) {
  if (kind === "number") return { type: "number", phrase: "shapeNumber" };
  return kind === "truth"
    ? { type: "boolean", phrase: "shapeTruth" }
    : { type: "string", phrase: "shapeText" };
}

/** @type {(node: Outline) => Slot[]} */
const membersOf = (node) => (node.is === "object" ? node.members : []);

/** @type {(node: Outline) => string} */
function kindOf(node) {
  switch (node.is) {
    case "single":
      return say(singleOf(node.field).phrase);
    case "choice":
      return node.options.length === 1 ? plain(node.options[0].json) : say("shapeChoice");
    case "list":
      return say("shapeList");
    case "object":
      if (node.members.length === 1 && !node.more) return `${node.members[0].key}`;
      return say(node.members.length ? "shapeObject" : "shapeMapping");
    default:
      return "JSON";
  }
}

/** @type {(shapes: Shape[], nodes: Outline[]) => string[]} Equal titles are numbered. */
function titlesOf(shapes, nodes) {
  const titles = shapes.map(({ title, node }) => title ?? kindOf(nodes[node]));
  return titles.map((title, at) => {
    const equal = titles.flatMap((other, index) => (other === title ? index : []));
    return equal.length > 1 ? `${title} ${equal.indexOf(at) + 1}` : title;
  });
}

/** @type {(node: Outline, value: unknown) => boolean} Whether the node is for values of this type. */
function isFor(node, value) {
  const type = typeOf(value);
  if (node.is === "shapes") return node.shapes.some(({ types }) => types.includes(type));
  if (node.is === "choice") return !!optionFor(node, value);
  if (node.is === "single") return type === singleOf(node.field).type;
  return node.is === "json" || type === (node.is === "list" ? "array" : "object");
}

/** @type {(shape: Shape, value: any, nodes: Outline[]) => number[]} How well a shape suits a value of its type. The first number counts most. */
function scoresOf(shape, value, nodes) {
  const node = nodes[shape.node];
  if (node.is === "choice") return [optionFor(node, value) ? 1 : -1];
  if (node.is === "list")
    return [0, value.filter((/** @type {unknown} */ row) => isFor(nodes[node.item.node], row)).length];
  if (node.is !== "object") return [0];
  const tags = Object.entries(shape.tags ?? {}).filter(([key]) => Object.hasOwn(value, key));
  const isTagged = tags.every(([key, json]) => stringify(value[key]) === stringify(parseExactly(json)));
  const slots = Object.keys(value).map((key) => node.members.find((slot) => slot.key === key));
  const fitting = Object.values(value).filter((part, at) => {
    const slot = slots[at] ?? node.more;
    return slot && isFor(nodes[slot.node], part);
  });
  const missing = node.members.filter(({ key = "", required }) => required && !Object.hasOwn(value, key));
  const known = slots.filter(Boolean).length;
  // A shape that knows none of the keys comes after one that only lacks a required member.
  return [
    isTagged ? tags.length : -1,
    Number(known > 0 || !!node.more),
    -missing.length,
    known,
    fitting.length,
  ];
}

/** @type {(shapes: Shape[], value: unknown, nodes: Outline[]) => Shape} The value's type is that of some shape. */
function shapeOf(shapes, value, nodes) {
  const scored = shapes
    .filter(({ types }) => types.includes(typeOf(value)))
    .map((shape) => ({ shape, scores: scoresOf(shape, value, nodes) }));
  /** @type {(a: number[], b: number[]) => number} */
  const compare = (a, b) => a.map((score, at) => (b[at] ?? 0) - score).find(Boolean) ?? 0;
  return scored.sort((a, b) => compare(a.scores, b.scores))[0].shape;
}

/**
 * What a shape starts with when the person changes to it: what fits of the value before, and the shape's tags.
 * @type {(shape: Shape, before: unknown, earlier: unknown, nodes: Outline[]) => unknown} `earlier` is what this shape last held
 */
function carriedOver(shape, before, earlier, nodes) {
  const node = nodes[shape.node];
  if (node.is === "object") {
    const tags = Object.entries(shape.tags ?? {}).map(([key, json]) => [key, parseExactly(json)]);
    const shared = Object.entries(isMapping(before) ? before : {}).filter(([key, part]) =>
      node.members.some((slot) => slot.key === key && isFor(nodes[slot.node], part)),
    );
    // The tags are written first, and no other value replaces them.
    const entries = [...tags, ...Object.entries(isMapping(earlier) ? earlier : {}), ...shared, ...tags];
    return entries.length ? Object.fromEntries(entries) : undefined;
  }
  if (node.is === "choice" && node.options.length === 1) return parseExactly(node.options[0].json);
  if (earlier !== undefined || before === undefined || before === null) return earlier;
  if (node.is === "list") return isFor(nodes[node.item.node], before) ? [before] : undefined;
  const single = Array.isArray(before) && before.length === 1 ? before[0] : before;
  return isFor(node, single) ? single : undefined;
}

export class Shapes {
  /** @type {(node: ShapesNode, value: unknown) => boolean} */
  static shows(node, value) {
    return value === undefined || value === null || isFor(node, value);
  }

  /** @type {Place | undefined} */
  chosen;
  /** @type {Shape | undefined} */
  #shape;
  /** @type {Map<Shape, unknown>} What each shape last held. Arrow keys pass through every shape on their way. */
  #earlier = new Map();
  #select = element("select", { className: "webmcp-shapes" });
  #hint = element("div", { className: "webmcp-hint" });
  controls = [this.#select];

  /**
   * @param {Place} place
   * @param {ShapesNode} node
   * @param {unknown} value
   */
  constructor(place, { shapes }, value) {
    const { nodes } = place.context;
    this.place = place;
    this.shapes = shapes;
    this.#select.append(...titlesOf(shapes, nodes).map((title, at) => new Option(title, `${at}`)));
    this.#select.oninput = () => this.#change(shapes[Number(this.#select.value)]);
    this.#hint.id = `${place.id}-shape`;
    this.#select.setAttribute("aria-describedby", this.#hint.id);
    // Choosing a shape with tags, or a constant, enters a value. So that is left to the person.
    const isChosenByPerson =
      value === undefined && carriedOver(shapes[0], undefined, undefined, nodes) !== undefined;
    if (isChosenByPerson) {
      this.#select.prepend(
        new Option(say(place.slot.required || place.isInRow ? "pick" : "unset"), "-1", true, true),
      );
    } else
      this.#draw(value === undefined || value === null ? shapes[0] : shapeOf(shapes, value, nodes), value);
    this.elements = [this.#select, ...(this.chosen ? [this.chosen.wrapper] : []), this.#hint];
  }

  /** @type {(shape: Shape | undefined, value: unknown) => void} */
  #draw(shape, value) {
    const { place } = this;
    const { nullable, examples, required } = place.slot;
    this.#shape = shape;
    this.chosen?.wrapper.remove();
    this.chosen =
      shape &&
      place.child({ nullable, examples, required, ...shape }, value, { keepsEmpty: place.role.keepsEmpty });
    if (this.chosen) this.#select.after(this.chosen.wrapper);
    this.#select.value = `${shape ? this.shapes.indexOf(shape) : -1}`;
    this.#hint.textContent = [shape?.deprecated && `${say("memberDeprecated")}.`, shape?.hint]
      .filter(Boolean)
      .join(" ");
  }

  /** @param {Shape | undefined} shape */
  #change(shape) {
    const { context, label } = this.place;
    context.record();
    const parsed = parseExactly(this.chosen?.json ?? "");
    const before = Number.isNaN(parsed) ? undefined : parsed;
    if (this.#shape) this.#earlier.set(this.#shape, before);
    this.#draw(shape, shape && carriedOver(shape, before, this.#earlier.get(shape), context.nodes));
    this.setLabel(label);
    this.begin();
    this.place.edited();
  }

  begin() {
    this.chosen?.begin();
  }

  /** @param {string} label */
  setLabel(label) {
    this.#select.ariaLabel = say("shapeOf", { label });
    this.chosen?.setLabel(label);
  }

  json() {
    return this.chosen?.json;
  }

  faults() {
    return this.chosen?.faults() ?? [];
  }

  /** @type {(steps: Step[]) => [Place, Step[]] | undefined} */
  follow(steps) {
    return this.chosen && [this.chosen, steps];
  }

  /** @param {string[]} keys */
  reveal(keys) {
    const { nodes } = this.place.context;
    /** @type {(shape?: Shape) => boolean} */
    const hasKey = (shape) => !!shape && membersOf(nodes[shape.node]).some(({ key }) => key === keys[0]);
    const shape = this.place.json === undefined && !hasKey(this.#shape) && this.shapes.find(hasKey);
    // Going to a setting must change no value, so the tags are not filled in.
    if (shape) {
      this.#draw(shape, undefined);
      this.setLabel(this.place.label);
    }
    if (this.chosen) this.chosen.reveal(keys);
    else this.#select.focus();
  }
}
