// Makes seeded calls of every kind to the forms named, and lists the wrong answers.
window.makeCalls = async (names, count, seed) => {
  let state = seed;
  const pick = (choices) => {
    state = (state * 48271) % 2147483647;
    return choices[state % choices.length];
  };
  const tools = {};
  for (const name of names) tools[name] = await findTool(name);
  const tally = { wrong: [], ends: {} };

  for (let id = 0; id < count; id++) {
    const name = pick(names);
    const [isReviewed, isNested] = [name.endsWith("review"), name.startsWith("nested")];
    const form = document.querySelector(`[data-webmcp-name=${name}]`);
    const end = pick(["answered", "answered", "invalid", "aborted", "replaced", "declined"]);
    const given = { text: `t${id}`, size: pick(["s", "l"]), tags: pick([["x"], ["x", "y"], []]), flag: true };
    const defaults = { id, text: "none", size: "m", tags: [], flag: false, delay: 0 };
    if (isNested) {
      const users = pick([[], ["a"], ["a", "b", "c"]]).map((letter) => ({
        login: letter + id,
        role: "admin",
      }));
      Object.assign(given, { ports: pick([[], [id], [id, 443]]), users, db: { host: `h${id}`, port: id } });
      Object.assign(defaults, { ports: [80], users: [], db: {} });
    }
    const input = Object.fromEntries(Object.entries(given).filter(() => pick([true, false])));
    Object.assign(input, { id: end === "invalid" ? "x" : `${id}`, delay: pick([0, 0, 3]) });
    const isDeclined = end === "declined" && isReviewed;
    let expected = JSON.stringify({ ...defaults, ...input });
    if (end === "invalid")
      expected = "Validation failed: id (This does not have the form that is asked for: [0-9]+)";
    if (isDeclined) expected = "Error: the person declined";

    const aborter = new AbortController();
    const activated = arrival(name);
    const answered = execute(tools[name], input, aborter.signal).then(
      (answer) =>
        answer === expected ||
        (/replaced|aborted/.test(end) && /^Error: (a newer|the call ended)/.test(answer)) ||
        tally.wrong.push({ expected, answer }),
      (error) => aborter.signal.aborted || tally.wrong.push({ expected, error: error.message }),
    );
    await inTime(activated, `call ${id} was not taken up`);
    tally.ends[end] = (tally.ends[end] ?? 0) + 1;
    if (end === "replaced") continue;
    if (end === "aborted") {
      aborter.abort();
    } else if (isReviewed && end !== "invalid") {
      for (let tries = 0; !form.querySelector(".webmcp-decline"); tries++) {
        if (tries > 2000) throw new Error(`call ${id} never came to its review`);
        await new Promise((done) => setTimeout(done));
      }
      form.querySelector(isDeclined ? ".webmcp-decline" : "button[type=submit]").click();
    }
    await inTime(answered, `call ${id} got no answer`);
  }
  return tally;
};
