// Plays seeded sequences of events on a form's state, in simulated time, and checks the five rules after every step.
// Usage: node state_sequences.js STATE_FOLDER COUNT. It prints the first breach, or what it has seen, as JSON.

const [folder, count] = process.argv.slice(2);
const load = (name) => import(`${folder}/${name}.js`);
const { next, endingOf } = await load("next");
const { front, initial, isInReview, isOpen, isUnderWay } = await load("sides");
const { answerOf, problemsOf, statusOf } = await load("display");
const { canGiveWay } = await load("calling");
const { editInOneField } = await load("editing");
const { toUndo } = await load("undo");
const { counts } = await load("guard");
const { draftOf } = await load("draft");

// The limits as the manual states them. They are not imported, so that a change to the state's own is noticed.
const CLICK_WAIT = 600;
const KEY_WAIT = 1000;
const UNDO_DEPTH = 20;

const STEPS = 40;
const TEXTS = ["a", "b", "password"];
const FIELDS = {
  defaults: { a: [""], b: [""], rows: ["[]"], choice: ["x"], tick: [], password: [""], token: [""] },
  shared: ["token"],
  choices: ["choice", "tick"],
  secrets: ["password"],
  optional: [],
};
const DEFAULTS = FIELDS.defaults;
const WORDING = { say: (key) => `<${key}>`, labelOf: (field) => field };
const KINDS = {
  live: { isLive: true, autosubmits: true },
  reviewed: { hasEffect: true, asksTwice: true },
  reviewedWithToken: { hasEffect: true, asksTwice: true, needsToken: true },
  autosubmitted: { hasEffect: true, asksTwice: true, autosubmits: true },
  autosubmittedWithToken: { hasEffect: true, autosubmits: true, needsToken: true },
  plain: { isNative: true },
};

const seen = {};
const see = (what) => Object.assign(seen, { [what]: (seen[what] ?? 0) + 1 });
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const only = (values, test) => Object.fromEntries(Object.entries(values).filter(test));
const without = (values, ...names) => only(values, ([name]) => !names.includes(name));
const publicPart = (values) => without(values, "token");
const includes = (values, part) => Object.keys(part).every((name) => same(values[name], part[name]));
const isCallOnShow = ({ call }) => isOpen(call) && call.isShown;
/** Whether a whole row is left, or the start of a text: "typed8" over "typed3" changes only one character. */
const keepsPartOf = (texts, given) =>
  `${given}`.match(/"[a-z]+\d+"|^[a-z]+|^\+/g)?.some((part) => `${texts}`.includes(part));
/** An agent's text is its call's id, and the person may have added to it. */
const isAgents = (texts) => /call\d/.test(texts);

class Breach extends Error {}

function expect(rule, holds, what) {
  if (!holds) throw new Breach(`rule ${rule}: ${what}`);
}

/** What Undo owes the person: the values that each of the last strokes replaced. */
class Debts {
  strokes = 0;
  owed = [];

  add(...replaced) {
    this.strokes++;
    for (const values of replaced) {
      if (!includes(DEFAULTS, values)) this.owed.push({ values, stroke: this.strokes });
    }
    this.owed = this.owed.filter(({ stroke }) => stroke > this.strokes - UNDO_DEPTH);
  }

  /** These values are the person's again, or have been sent with success. */
  settle(values) {
    this.owed = this.owed.filter((debt) => !includes(values, debt.values));
  }

  forgetSecrets() {
    this.owed = this.owed
      .map((debt) => ({ ...debt, values: without(debt.values, "password") }))
      .filter(({ values }) => !includes(DEFAULTS, values));
  }

  /** Tries the way back on a copy of the state: ends any call, and presses Undo again and again. */
  check(current, now, inspect) {
    let state = next(current, { type: current.call?.phase === "review" ? "declined" : "cancelled" }, now);
    let missing = this.owed;
    for (let presses = 0; presses <= UNDO_DEPTH + 1; presses++) {
      const { values } = front(state);
      inspect(values);
      expect(3, same(values.token, current.own.values.token), "Undo changed a private value");
      missing = missing.filter((debt) => !includes(values, debt.values));
      if (!toUndo(state) || (!missing.length && presses > state.undo.length)) break;
      state = next(state, { type: "undone" }, now);
    }
    expect(3, !missing.length, `${JSON.stringify(missing[0]?.values)} cannot be had back`);
    if (this.owed.length) see("had back");
    if (this.owed.length > UNDO_DEPTH / 2) see("had back from afar");
  }
}

/** A person, an agent and a server, who remember what they have done. */
class World {
  now = 0;
  serial = 0;
  log = [];
  /** Submissions and previews whose next step is still to come. */
  work = [];
  /** The values of each submission, and the call that it is for. */
  submissions = new Map();
  endings = new Map();
  /** The calls that need a review, and that the person has not confirmed. */
  unconfirmed = new Set();
  debts = new Debts();
  /** What the person has entered over the open call's values. */
  corrections = {};
  /** What the last call passed. */
  given = {};
  /** The values that were sent with success, which need not come back. */
  done = [];
  focus = "body";
  reviewSince = 0;

  constructor(seed) {
    this.random = seed * 7919;
    this.kind = KINDS[this.pick(Object.keys(KINDS))];
    this.state = initial({ ...FIELDS, ...this.kind });
  }

  pick(choices) {
    this.random = (this.random * 48271) % 2147483647;
    return choices[Math.floor(this.random / 64) % choices.length];
  }

  get shown() {
    return front(this.state).values;
  }

  take(act) {
    this[act]();
    this.check();
  }

  dispatch(event) {
    const before = this.state;
    this.log.push({ at: this.now, ...event });
    this.state = next(before, event, this.now);
    const ending = endingOf(before, event, this.state);
    if (ending) this.callEnded(before.call.id, ending, event);
    if (isInReview(this.state) && !isInReview(before) && before.call.phase !== "running")
      this.reviewSince = this.now;
    const isConfirmed = before.call?.phase === "review" && this.state.call?.phase === "running";
    const isSameCall = before.call?.id === this.state.call?.id;
    expect(2, !isConfirmed || !isSameCall || event.type === "submitted", "nobody confirmed the review");
  }

  callEnded(id, ending, event) {
    see(ending);
    expect(5, this.endings.get(id) === "open", "a call ended twice");
    expect(5, ending !== "answered" || this.submissions.get(event.id).call === id, "another's answer");
    this.endings.set(id, ending);
  }

  /** Does something that may replace many values at once. */
  stroke(replace) {
    const values = publicPart(this.shown);
    const isOwn = ([name, texts]) => !isAgents(texts) && !keepsPartOf(texts, this.given[name] ?? []);
    const atStake = isCallOnShow(this.state) ? only(this.corrections, isOwn) : values;
    const isDone = this.done.some((sent) => includes(sent, atStake));
    replace();
    // An agent's text that the person has only added to is still a proposal.
    const isProposal = this.proposalsIn(atStake).length > 0;
    this.debts.add(...(isDone || isProposal ? [] : [atStake]));
    this.corrections = only(this.corrections, ([name, texts]) => same(this.shown[name], texts));
  }

  // The person's edits.

  edit(event) {
    const { own } = this.state;
    const isCorrection = isCallOnShow(this.state);
    this.focus = "field";
    this.dispatch({ type: "edited", ...event });
    expect(3, includes(this.shown, event.changes), "an edit is not on show");
    if (!isCorrection) return;
    expect(3, includes(this.state.own.values, publicPart(own.values)), "an edit changed the other side");
    Object.assign(this.corrections, publicPart(event.changes));
  }

  type() {
    const name = this.pick(TEXTS);
    this.edit({ changes: { [name]: [`${name === "password" ? "secret" : "typed"}${++this.serial}`] } });
  }

  append() {
    const name = this.pick(["a", "b"]);
    this.edit({ changes: { [name]: [`${this.shown[name]}+`] } });
  }

  typeToken() {
    this.edit({ changes: { token: [this.pick(["", "private", "private"])] } });
  }

  tick() {
    this.edit({ changes: { tick: this.shown.tick.length ? [] : ["on"] } });
  }

  addRow() {
    const rows = [...JSON.parse(this.shown.rows[0]), `typed${++this.serial}`];
    this.edit({ changes: { rows: [JSON.stringify(rows)] } });
  }

  removeRow() {
    const rows = JSON.parse(this.shown.rows[0]);
    if (!rows.length) return;
    this.stroke(() => {
      this.dispatch({ type: "recorded" });
      this.edit({ changes: { rows: [JSON.stringify(rows.slice(1))] } });
    });
  }

  anotherChoice() {
    const choice = [this.pick(["x", "y", "z"].filter((option) => option !== this.shown.choice[0]))];
    return editInOneField(this.state, { choice });
  }

  choose() {
    this.edit(this.anotherChoice());
  }

  /** The option has `sets`. */
  chooseAndSet() {
    const { changes, editing } = this.anotherChoice();
    const tick = this.shown.tick.length ? [] : ["on"];
    this.stroke(() =>
      this.edit({ changes: { ...changes, tick }, editing: { ...editing, alsoSet: ["tick"] } }),
    );
  }

  /** Another field has `reset_on`. */
  chooseAndReset() {
    const name = this.pick(["b", "rows", "tick"]);
    if (same(this.shown[name], DEFAULTS[name])) return;
    this.stroke(() => {
      this.choose();
      const values = { ...this.shown, [name]: DEFAULTS[name] };
      const fields = { [name]: { applies: true, isReset: true, moved: true } };
      this.dispatch({ type: "settled", from: this.shown, conditions: { values, fields } });
    });
  }

  storedValues() {
    return { ...without(DEFAULTS, "token", "password"), a: [`stored${++this.serial}`], choice: ["z"] };
  }

  preset() {
    this.stroke(() => this.edit({ changes: this.storedValues(), replacesAll: true }));
  }

  link() {
    if (isOpen(this.state.call)) return;
    const link = { changes: this.storedValues(), unset: [], sort: null, isWhole: true };
    this.stroke(() => this.dispatch({ type: "linked", ...link }));
  }

  reset() {
    if (!isCallOnShow(this.state)) this.stroke(() => this.dispatch({ type: "resetByPerson" }));
  }

  resetByScript() {
    this.stroke(() => this.dispatch({ type: "reset" }));
  }

  undo() {
    if (toUndo(this.state)) this.stroke(() => this.dispatch({ type: "undone" }));
  }

  sort() {
    this.dispatch({ type: "sorted", column: this.pick([0, 1]) });
  }

  // Time, and the person's presses.

  wander() {
    this.focus = this.pick(["body", "link"]);
  }

  wait(time = this.pick([100, 599, 700, 999, 5000])) {
    this.now += time;
    const { until, isHolding } = this.state.guard;
    if (isHolding && until <= this.now) this.dispatch({ type: "waited", until });
  }

  /** A press of the submit button. `restedSince` is since when it has had the focus, in sight, without a key. */
  press(press) {
    const { beganAt, isKey, repeats, restedSince = Infinity } = press;
    const { state, shown } = this;
    const isReviewed = isInReview(state);
    const since = isReviewed ? this.reviewSince : -Infinity;
    const isDeliberate = isKey
      ? !repeats && beganAt >= Math.max(restedSince, since) + KEY_WAIT
      : beganAt >= since + CLICK_WAIT;
    if (!counts(state, press)) return this.ignore(press);
    if (isUnderWay(front(state).submission)) return;

    const id = `submission${++this.serial}`;
    const waiting = /checking|review/.test(state.call?.phase) ? state.call : undefined;
    const call = waiting && same(waiting.values, shown) ? waiting.id : undefined;
    this.dispatch({ type: "submitted", id, press });
    if (!this.follow(id, call)) return;
    expect(2, !isReviewed || isDeliberate, "a review was confirmed by a press that was not deliberate");
    const isProposal = this.proposalsIn(shown).length > 0;
    expect(2, !isProposal || isDeliberate, "an agent's text was sent by a press that was not deliberate");
    if (!call) return;
    const isTheCalls = this.state.call?.id === call && this.state.call.submission?.id === id;
    expect(5, isTheCalls, "the very values of a call were sent, and it does not get the outcome");
    see(isReviewed ? `confirmed by ${isKey ? "key" : "click"}` : "sent by the person");
    this.submissions.get(id).confirms = isReviewed;
    // Should these values need mending, the review that follows shows nothing new.
    if (!isReviewed) this.reviewSince = -Infinity;
    // The browser sends a plain form at once.
    if (this.kind.isNative && isReviewed) this.noteSent(shown);
  }

  ignore(press) {
    const { text } = statusOf(this.state, WORDING);
    const { remark } = this.state;
    this.dispatch({ type: "ignored", press });
    if (!isInReview(this.state) || press.repeats) return;
    see("ignored");
    expect(2, remark || statusOf(this.state, WORDING).text !== text, "an early press was not told so");
  }

  click() {
    this.press({ beganAt: this.now - this.pick([0, 0, 400]), isKey: false, repeats: false });
  }

  /** A key on the button, which may have had the focus for long, or be out of sight. */
  key() {
    const rest = this.pick([undefined, 0, 600, 999, 1000, 5000]);
    const restedSince = rest === undefined ? undefined : this.now - rest;
    this.press({ beganAt: this.now, isKey: true, repeats: this.pick([true, false, false]), restedSince });
  }

  /** The least that the rule asks for: focus, one second and a key, or a click as a screen reader makes it. */
  confirm() {
    for (const act of ["judgeCall", "show"]) this.take(act);
    if (!isInReview(this.state)) return;
    const [isKey, restedSince] = [this.pick([true, false]), this.now];
    this.wait(isKey ? KEY_WAIT : CLICK_WAIT);
    this.press({ beganAt: this.now, isKey, repeats: false, ...(isKey && { restedSince }) });
    expect(2, this.state.call?.phase === "running", "a deliberate press did not confirm the review");
  }

  /** Keys at one pace, from the body, a link or a field, through every control. A call may come at any point. */
  hurry() {
    const stops = ["body", "link", "field", "token", "submit", "decline", "reset", "undo", "preset", "show"];
    const pace = this.pick([50, 150, 300, 450, 600, 750, 900]);
    let place = this.pick([0, 1, 2, 3]);
    const callAt = this.pick([0, 0, 1, 2, 3]);
    for (let keys = 0; keys < 10; keys++) {
      const restedSince = this.now;
      this.focus = /field|token/.test(stops[place]) ? "field" : stops[place];
      if (keys === callAt) for (const act of ["call", "judgeCall"]) this.take(act);
      this.wait(pace);
      const key = this.pick(["Tab", "Tab", "Tab", "Tab", "Shift+Tab", "Space", "Enter", "Enter"]);
      const press = { beganAt: this.now, isKey: true, repeats: false };
      const stop = stops[place];
      if (key.endsWith("Tab")) place = (place + (key === "Tab" ? 1 : stops.length - 1)) % stops.length;
      else if (stop === "submit") this.press({ ...press, restedSince });
      else if (this.focus === "field" && key === "Enter") this.press(press);
      else if (place > 1) this.take({ field: "append", token: "typeToken" }[stop] ?? stop);
    }
    see("hurried");
  }

  // The agent and the server.

  /** Takes up a submission, if the state has. */
  follow(id, call) {
    const side = [this.state.own, this.state.call].find((one) => one?.submission?.id === id);
    if (!side) return false;
    this.submissions.set(id, { values: side.values, call, order: this.serial });
    this.work.push({ id, step: "check" });
    return true;
  }

  call() {
    const id = `call${++this.serial}.`;
    const offers = { a: [id], b: [id], rows: [JSON.stringify([id])], choice: [this.pick(["x", id])] };
    const isCalled = () => this.pick([true, false]);
    this.begin(id, only(offers, isCalled));
  }

  /** The agent passes just what the person has entered, and they may send that without looking at the notice. */
  callAlike() {
    const given = without(this.state.own.values, "token");
    if (isAgents(Object.values(given))) return;
    this.begin(`call${++this.serial}.`, given);
    this.check();
    for (const act of ["judgeCall", "click"]) if (this.pick([true, true, false])) this.take(act);
  }

  begin(id, given) {
    const isShown = !!this.kind.isNative || (this.focus !== "field" && canGiveWay(this.state));
    const needsReview = !this.kind.autosubmits;
    const { shown, corrections } = this;
    const [wasCovered, wasInReview] = [isCallOnShow(this.state), isInReview(this.state)];
    const arrive = () =>
      this.dispatch({ type: "called", id, given, resetAfterCall: [], needsReview, isShown });
    if (isShown || wasCovered) this.stroke(arrive);
    else arrive();
    this.endings.set(id, "open");
    if (needsReview) this.unconfirmed.add(id);
    this.corrections = {};
    this.given = given;
    expect(3, isShown || wasCovered || same(shown, this.shown), "a call took the form from the person");
    expect(3, !wasInReview || includes(this.shown, corrections), "a call overwrote an edit in a review");
    const isForeign = ([text]) => /^(\[")?call\d+\.("])?$/.test(text) && !text.includes(id);
    const inherited = Object.values(this.state.call.values).filter(isForeign);
    expect(5, !inherited.some((texts) => !this.isPersons(texts)), "a call inherited a value");
    this.follow(id, id);
  }

  /** Whether the person has come back to this text of an earlier call, or has left it by removing their own rows. */
  isPersons(texts) {
    const { values, edited } = this.state.own;
    return edited.some((name) => same(values[name], texts));
  }

  judgeCall() {
    const item = this.work.find(({ id }) => id === this.state.call?.id);
    if (item) this.proceed(item);
  }

  /** Any piece of work may be the next to finish, however late it began. */
  proceed(item = this.pick(this.work)) {
    if (!item) return;
    this.work = this.work.filter((one) => one !== item);
    const { id, step, values = this.submissions.get(id).values } = item;
    if (step === "preview") this.dispatch({ type: "previewed", values, answer: { status: "ok", values } });
    else if (step === "check") this.judge(id, values);
    else this.reply(id, values);
  }

  judge(id, values) {
    const isWrong = this.pick([true, false, false, false]);
    const lacksToken = this.kind.needsToken && !values.token[0];
    const problems = [
      ...(isWrong ? [{ field: "a", message: "no" }] : []),
      ...(lacksToken ? [{ field: "token", message: "missing", code: "required" }] : []),
    ];
    const isProposal = this.state.call?.id === id && this.state.call.phase === "checking";
    if (!problems.length) return this.accept(id);
    const answer = { status: "invalid", problems, summary: `[${id}]`, values };
    const refuse = () => this.dispatch({ type: "answered", id, answer });
    if (isProposal && isWrong && this.state.call.isShown) this.stroke(refuse);
    else refuse();
    if (!isProposal) return;
    if (isWrong) return expect(5, this.endings.get(id) === "answered", "a refused call was not told");
    see("lacked a token");
    const isMarked = this.shown.token[0] || problemsOf(this.state).some(({ field }) => field === "token");
    expect(2, this.state.call?.phase === "review", "a call that lacks only a token did not go to review");
    expect(2, isMarked, "the missing token is not marked");
  }

  accept(id) {
    this.dispatch({ type: "accepted", id });
    if (![this.state.own, this.state.call].some((side) => side?.submission?.id === id)) return;
    const { values, call, confirms } = this.submissions.get(id);
    expect(2, this.kind.autosubmits || id !== call, "a call was sent without a review");
    if (!confirms) this.expectNoProposalIn(values, 2, "was sent without a review");
    this.noteSent(values);
    this.work.push({ id, step: "reply" });
  }

  /** What has been sent is no proposal any more. */
  noteSent(values) {
    for (const id of this.proposalsIn(values)) this.unconfirmed.delete(id);
  }

  proposalsIn(values) {
    return [...this.unconfirmed].filter((id) => JSON.stringify(values).includes(id));
  }

  reply(id, values) {
    const status = this.pick(["ok", "error"]);
    if (status === "ok" && this.kind.hasEffect) {
      this.done.push(values);
      this.debts.settle(values);
    }
    const { call } = this.submissions.get(id);
    const isAwaited = this.endings.get(call) === "open";
    this.dispatch({ type: "answered", id, answer: { status, summary: `[${id}]`, values } });
    expect(5, !isAwaited || this.endings.get(call) === "answered", "a call was not told its outcome");
  }

  preview() {
    if (this.kind.isLive) this.work.push({ step: "preview", values: this.shown });
  }

  show() {
    if (!this.state.call || this.state.call.isShown || this.state.call.phase === "checking") return;
    this.focus = "body";
    this.stroke(() => this.dispatch({ type: "shown" }));
  }

  decline() {
    const { own, call } = this.state;
    if (call?.phase !== "review") return;
    this.stroke(() => this.dispatch({ type: "declined" }));
    expect(3, same(this.shown, own.values), "Decline did not bring the person's values back");
    expect(5, this.endings.get(call.id) === "declined", "a call was not told that it was declined");
  }

  cancel() {
    if (isOpen(this.state.call)) this.stroke(() => this.dispatch({ type: "cancelled" }));
  }

  /** Back or reload. Replies that are on their way may still arrive, as under instant navigation. */
  comeBack() {
    const before = this.state;
    // A call that has been confirmed goes on without the person.
    if (before.call?.phase === "running") this.noteSent(before.call.values);
    const leave = () => this.dispatch({ type: "left" });
    if (isCallOnShow(before)) this.stroke(leave);
    else leave();
    const stored = JSON.stringify(draftOf(this.state, []) ?? null);
    const draft = JSON.parse(stored) ?? undefined;
    expect(3, !/secret\d|private/.test(stored), "a draft keeps a secret");
    if (isOpen(this.state.call)) this.endings.set(this.state.call.id, "gone with its page");
    this.state = initial(before.traits);
    this.focus = "body";
    this.debts.forgetSecrets();
    this.done = this.done.map((values) => ({ ...values, password: [""] }));
    for (const one of this.submissions.values()) one.values = { ...one.values, password: [""] };
    this.dispatch({ type: "returned", draft, typed: {} });
    const isWithdrawn = /checking|review/.test(before.call?.phase);
    const side = isWithdrawn ? before.own : front(before);
    const isSent = this.kind.hasEffect && side.submission?.answer?.status === "ok";
    const isWhole = isSent || same({ ...side.values, password: [""], token: [""] }, this.shown);
    expect(1, isWhole && same(before.sort, this.state.sort), "the form is not as it was left");
  }

  // What holds after every step.

  /** A field that the person has edited is theirs, though it may still have some of the agent's text. */
  expectNoProposalIn(values, rule, what) {
    for (const id of this.unconfirmed) {
      const isProposed = (name) => values[name]?.[0] === id;
      expect(rule, !["a", "b", "choice"].some(isProposed), `the proposal of ${id} ${what}`);
    }
  }

  lookBack() {
    this.debts.check(this.state, this.now, (values) => this.expectNoProposalIn(values, 3, "is in Undo"));
  }

  check() {
    const { state, shown } = this;
    const answer = answerOf(state);
    expect(1, !answer?.values || same(publicPart(answer.values), publicPart(shown)), "another's answer");

    if (!isCallOnShow(state)) {
      this.expectNoProposalIn(shown, 2, "was left behind");
      this.debts.settle(shown);
      this.corrections = {};
    }
    expect(3, state.undo.length <= UNDO_DEPTH, "Undo keeps too much");
    expect(3, !state.undo.some(({ values }) => values.token?.[0]), "Undo holds a private value");

    const { text } = statusOf(state, WORDING);
    const told = this.submissions.get(/\[([\w.]+)]/.exec(text)?.[1]);
    if (told) {
      see("told");
      const isOfThese = [told.values, DEFAULTS].some((values) => includes(shown, publicPart(values)));
      expect(4, isOfThese || text.includes("<changedSince>"), "the outcome of other values");
      const isNewer = ({ call, order }) => !call && !told.call && order > told.order;
      expect(4, ![...this.submissions.values()].some(isNewer), "an outcome over a newer one");
    }

    const open = [...this.endings].filter(([, ending]) => ending === "open").map(([id]) => id);
    expect(5, same(open, isOpen(state.call) ? [state.call.id] : []), "a call was dropped");
  }
}

const EDITS = ["type", "type", "append", "typeToken", "tick", "choose", "addRow"];
const STROKES = ["removeRow", "chooseAndSet", "chooseAndReset", "preset", "link", "reset", "resetByScript"];
const OFTEN = [
  "call",
  "call",
  "judgeCall",
  "proceed",
  "proceed",
  "proceed",
  "wait",
  "click",
  "key",
  "confirm",
];
const SOMETIMES = [
  ...[...EDITS, ...STROKES, "undo", "sort", "wander", "wander", "hurry", "callAlike"],
  ...["preview", "show", "decline", "cancel", "comeBack", "lookBack"],
];

/** Leaving some acts out lets each sequence go deeper with the rest. Without an agent, it fills Undo. */
function actsFor(world, seed) {
  if (seed % 10 === 0) return ["type", "addRow", "preset", "preset", "link", ...STROKES, "undo", "comeBack"];
  return [...OFTEN, ...SOMETIMES.filter(() => world.pick([true, false]))];
}

/** The breach that these acts lead to, if any. Each has its own seed, so that leaving one out changes no other. */
function breachOf(seed, steps) {
  const world = new World(seed);
  try {
    for (const { act, random } of steps) {
      world.random = random;
      world.take(act);
    }
    world.lookBack();
  } catch (error) {
    if (!(error instanceof Breach)) throw error;
    const events = world.log.map((event) => JSON.stringify(event));
    return {
      breach: error.message,
      seed,
      kind: world.kind,
      acts: steps.map(({ act }) => act).join(),
      events,
    };
  }
}

const kindOf = ({ breach }) => breach.replace(/{.*}|call\d+/, "");

/** Leaves out each step that the breach does not need. */
function shortest(seed, steps, report) {
  for (const step of steps.toReversed()) {
    const fewer = steps.filter((one) => one !== step);
    const shorter = breachOf(seed, fewer);
    if (shorter && kindOf(shorter) === kindOf(report)) return shortest(seed, fewer, shorter);
  }
  return report;
}

/** These reach states that a short run would miss. */
const RARE_SEEDS = [34656, 49843, 67566, 76262, 98089];

function play() {
  for (const seed of [...Array.from({ length: Number(count) }, (_, at) => at + 1), ...RARE_SEEDS]) {
    const dice = new World(seed);
    const acts = actsFor(dice, seed);
    const steps = Array.from({ length: STEPS }, () => ({
      act: dice.pick(acts),
      random: (dice.random % 2147483) * 997 + 1,
    }));
    const report = breachOf(seed, steps);
    if (report) return shortest(seed, steps, report);
  }
  return { seen };
}

console.log(JSON.stringify(play(), null, 1));
