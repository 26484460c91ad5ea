// Plays seeded sequences of events on a form's state, and checks the five rules after every step.
// Usage: node state_sequences.js STATE_FOLDER COUNT. It prints the first breach, or what it has seen, as JSON.

const [folder, count] = process.argv.slice(2);
const load = (name) => import(`${folder}/${name}.js`);
const { next, endingOf } = await load("next");
const { front, initial, isInReview, isOpen, isUnderWay } = await load("sides");
const { answerOf, statusOf } = await load("display");
const { canGiveWay } = await load("calling");
const { toBringBack } = await load("editing");
const { counts } = await load("guard");
const { draftOf } = await load("draft");

const STEPS = 40;
const TEXTS = ["a", "b"];
const DEFAULTS = { a: [""], b: [""], choice: ["x"], token: [""] };
const WORDING = { say: (key) => `<${key}>`, labelOf: (field) => field };
const KINDS = {
  live: { isLive: true },
  reviewed: { hasEffect: true, asksTwice: true, needsReview: true },
  autosubmitted: { hasEffect: true, asksTwice: true },
  plain: { isNative: true, needsReview: true },
};
const seen = {};
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

class Breach extends Error {}

/** A person, an agent and a server, who remember what they have done without looking at the state. */
class World {
  now = 0;
  serial = 0;
  log = [];
  /** Submissions and previews whose next step is still to come. */
  work = [];
  /** The values of each submission, and the call that it is for. */
  submissions = new Map();
  /** Each text that the person has typed, and has neither sent nor given up. */
  typed = new Set();
  endings = new Map();
  focus = "nowhere";
  /** When the review on show appeared, and whether the person's next key is still meant for their own work. */
  review = { since: 0, keyIsOwn: false };

  constructor(seed) {
    this.random = seed * 7919;
    this.kind = KINDS[this.pick(Object.keys(KINDS))];
    const fields = { defaults: DEFAULTS, shared: ["token"], choices: ["choice"], secrets: [], optional: [] };
    this.state = initial({ ...fields, ...this.kind });
  }

  pick(choices) {
    this.random = (this.random * 48271) % 2147483647;
    return choices[Math.floor(this.random / 64) % choices.length];
  }

  get shown() {
    return front(this.state).values;
  }

  expect(rule, holds, what) {
    if (!holds) throw new Breach(`rule ${rule}: ${what}`);
  }

  dispatch(event) {
    const before = this.state;
    this.log.push(event);
    this.state = next(before, event, this.now);
    const ending = endingOf(before, event, this.state);
    if (ending) this.callEnded(before.call.id, ending, event);
    if (isInReview(this.state) && !isInReview(before) && before.call.phase !== "running")
      this.review.since = this.now;
    const isConfirmed = before.call?.phase === "review" && this.state.call?.phase === "running";
    this.expect(2, !isConfirmed || (event.isDeliberate && before.call.isShown), "a review was confirmed");
    if (isConfirmed) seen.confirmed = (seen.confirmed ?? 0) + 1;
  }

  callEnded(id, ending, event) {
    seen[ending] = (seen[ending] ?? 0) + 1;
    this.expect(5, this.endings.get(id) === "open", "a call ended twice");
    this.expect(5, ending !== "answered" || this.submissions.get(event.id).call === id, "another's answer");
    this.endings.set(id, ending);
  }

  giveUp(values, names = TEXTS) {
    for (const name of names) this.typed.delete(values[name]?.[0]);
  }

  submit(id, call) {
    const side = call ? this.state.call : this.state.own;
    if (side?.submission?.id !== id) return;
    this.submissions.set(id, { values: side.values, call, order: this.serial });
    this.work.push({ id, step: "check" });
  }

  type() {
    const { own, call } = this.state;
    const [name, text] = [this.pick(TEXTS), `typed${++this.serial}`];
    this.focus = "field";
    this.giveUp(this.shown, [name]);
    this.typed.add(text);
    this.dispatch({ type: "edited", changes: { [name]: [text] } });
    const isProposal = call?.isShown && isOpen(call);
    this.expect(3, !isProposal || same(own.values, this.state.own.values), "an edit changed the other side");
  }

  choose() {
    const [name, options] = this.pick([
      ["choice", ["x", "y", "z"]],
      ["token", ["", "secret"]],
    ]);
    this.focus = "field";
    this.dispatch({ type: "edited", changes: { [name]: [this.pick(options)] } });
  }

  wander() {
    this.focus = this.pick(["nowhere", "elsewhere"]);
  }

  wait() {
    this.now += this.pick([100, 700, 5000]);
    const { until } = this.state.guard;
    if (until <= this.now) this.dispatch({ type: "waited", until });
  }

  press() {
    const press = {
      beganAt: this.now - this.pick([0, 0, 400]),
      isKey: this.pick([true, false]),
      repeats: false,
    };
    const isForOwnWork = press.isKey && this.review.keyIsOwn && isInReview(this.state);
    const isDeliberate = !isForOwnWork && press.beganAt >= this.review.since + 600;
    if (isForOwnWork) this.review.keyIsOwn = false;
    if (!counts(this.state, press)) return this.dispatch({ type: "ignored", press });
    if (isUnderWay(front(this.state).submission)) return;
    const id = `submission${++this.serial}`;
    const call = isInReview(this.state) ? this.state.call.id : undefined;
    this.dispatch({ type: "submitted", id, isDeliberate });
    this.submit(id, call);
  }

  call() {
    const id = `call${++this.serial}`;
    const offers = { a: [id], b: [id], choice: [this.pick(["x", "y"])] };
    const given = Object.fromEntries(Object.entries(offers).filter(() => this.pick([true, false])));
    const isShown = !!this.kind.isNative || (this.focus !== "field" && canGiveWay(this.state));
    const { needsReview = false } = this.kind;
    const [before, isAtWork] = [this.shown, this.focus !== "nowhere"];
    this.dispatch({ type: "called", id, given, fleeting: [], needsReview, isShown, isAtWork });
    this.endings.set(id, "open");
    this.review.keyIsOwn = isShown && isAtWork;
    this.expect(3, isShown || same(before, this.shown), "a call took the form from the person");
    const isForeign = ([text]) => text.startsWith("call") && text !== id;
    this.expect(5, !Object.values(this.state.call.values).some(isForeign), "a call inherited a value");
    this.submit(id, id);
  }

  /** Any piece of work may be the next to finish, however late it began. */
  proceed() {
    const item = this.pick(this.work);
    if (!item) return;
    this.work = this.work.filter((one) => one !== item);
    const { id, step, values = this.submissions.get(id).values } = item;
    if (step === "preview")
      return this.dispatch({ type: "previewed", values, answer: { status: "ok", values } });
    const problems = [{ field: "a", message: "no" }];
    if (step === "check" && this.pick([true, true, true, false])) {
      this.dispatch({ type: "accepted", id });
      const isSending = [this.state.own, this.state.call].some((side) => side?.submission?.id === id);
      return isSending && this.work.push({ id, step: "reply" });
    }
    const answer =
      step === "check" ? { status: "invalid", problems } : { status: this.pick(["ok", "error"]) };
    if (answer.status === "ok" && (this.kind.hasEffect || this.submissions.get(id).call)) this.giveUp(values);
    this.dispatch({ type: "answered", id, answer: { ...answer, summary: `[${id}]`, values } });
  }

  preview() {
    if (this.kind.isLive) this.work.push({ step: "preview", values: this.shown });
  }

  show() {
    if (!this.state.call || this.state.call.isShown || this.state.call.phase === "checking") return;
    this.focus = "nowhere";
    this.review.keyIsOwn = false;
    this.dispatch({ type: "shown" });
  }

  decline() {
    const { own, call } = this.state;
    if (call?.phase !== "review") return;
    this.giveUp(call.values, call.edited);
    this.dispatch({ type: "declined" });
    this.expect(3, same(this.shown, own.values), "Decline did not bring the person's values back");
  }

  cancel() {
    this.dispatch({ type: "cancelled" });
  }

  bringBack() {
    const texts = toBringBack(this.state);
    if (!texts) return;
    this.giveUp(
      this.state.own.values,
      Object.keys(texts).filter((name) => !same(texts[name], this.state.own.values[name])),
    );
    this.dispatch({ type: "broughtBack" });
    const isBack = Object.entries(texts).every(([name, text]) => same(this.shown[name], text));
    this.expect(3, isBack, "the text did not come back");
  }

  reset() {
    this.giveUp(this.shown);
    this.dispatch({ type: "reset" });
  }

  resetByPerson() {
    this.giveUp(this.shown);
    this.dispatch({ type: "resetByPerson" });
  }

  sort() {
    this.dispatch({ type: "sorted", column: this.pick([0, 1]) });
  }

  /** Back or reload. Replies that are on their way may still arrive, as under instant navigation. */
  comeBack() {
    const before = this.state;
    this.dispatch({ type: "left" });
    const draft = JSON.parse(JSON.stringify(draftOf(this.state, []) ?? null)) ?? undefined;
    if (isOpen(this.state.call)) this.endings.set(this.state.call.id, "gone with its page");
    this.state = initial(before.traits);
    this.focus = "nowhere";
    this.dispatch({ type: "returned", draft, typed: {} });
    const isWithdrawn = /checking|review/.test(before.call?.phase);
    const side = isWithdrawn ? before.own : front(before);
    const isSent = this.kind.hasEffect && side.submission?.answer?.status === "ok";
    const isWhole = isSent || same({ ...side.values, token: [""] }, this.shown);
    this.expect(1, isWhole && same(before.sort, this.state.sort), "the form is not as it was left");
  }

  check() {
    const { state, shown } = this;
    const answer = answerOf(state);
    const publicPart = (values) => ({ ...values, token: undefined });
    this.expect(1, !answer?.values || same(publicPart(answer.values), publicPart(shown)), "another's answer");

    const held = [state.own.values, state.call?.values ?? {}, ...state.earlier].flatMap(Object.values).flat();
    for (const text of this.typed) this.expect(3, held.includes(text), `${text} is lost`);

    const { text } = statusOf(state, WORDING);
    const told = this.submissions.get(/\[(\w+)]/.exec(text)?.[1]);
    if (told) {
      seen.told = (seen.told ?? 0) + 1;
      const isOfThese =
        same(publicPart(told.values), publicPart(shown)) || same(publicPart(shown), publicPart(DEFAULTS));
      this.expect(4, isOfThese || text.includes("<changedSince>"), "the outcome of other values");
      const isNewer = ({ call, order }) => !call && !told.call && order > told.order;
      this.expect(4, ![...this.submissions.values()].some(isNewer), "an outcome over a newer one");
    }

    const open = [...this.endings].filter(([, ending]) => ending === "open").map(([id]) => id);
    this.expect(5, same(open, isOpen(state.call) ? [state.call.id] : []), "a call was dropped");
  }
}

const ACTS = [
  ...["type", "type", "choose", "wander", "wait", "wait", "press", "press", "call", "call"],
  ...["proceed", "proceed", "proceed", "proceed", "preview", "show", "decline", "cancel"],
  ...["bringBack", "reset", "resetByPerson", "sort", "comeBack"],
];

function play() {
  for (let seed = 1; seed <= Number(count); seed++) {
    const world = new World(seed);
    // Leaving some acts out lets each sequence go deeper with the rest.
    const acts = ACTS.filter((act) => /proceed|call|wait|press/.test(act) || world.pick([true, false]));
    try {
      for (let step = 0; step < STEPS; step++) {
        world[world.pick(acts)]();
        world.check();
      }
    } catch (error) {
      if (!(error instanceof Breach)) throw error;
      return {
        breach: error.message,
        seed,
        kind: world.kind,
        events: world.log.map((event) => JSON.stringify(event)),
      };
    }
  }
  return { seen };
}

console.log(JSON.stringify(play(), null, 1));
