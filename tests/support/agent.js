// Plays the agent, and records the lifecycle's events.
window.calls = [];
window.heard = [];

for (const type of ["activated", "cancel", "result", "error"]) {
  document.addEventListener(`webmcp:${type}`, ({ detail }) => heard.push(`${type} ${detail.toolName}`));
}

// Without a graphics card, drawing the endless pulse of a review's button would be a quarter of a test's work.
addEventListener("animationstart", ({ target, animationName }) => {
  if (animationName === "webmcp-pulse") for (const animation of target.getAnimations()) animation.pause();
});

/** How many milliseconds a wait lasts before it fails. */
window.patience = 15_000;

const pause = () => new Promise((resolve) => setTimeout(resolve, 5));

/** Gives what `promise` does, if that comes in time. */
window.inTime = (promise, complaint) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`${complaint} within ${patience} ms`)), patience);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });

/** Gives the first truthy result of `look`. */
window.waitFor = (look, complaint) => {
  let isOver = false;
  const poll = async () => (await look()) || (!isOver && pause().then(poll));
  return inTime(poll(), complaint).finally(() => {
    isOver = true;
  });
};

// A stand-in for WebMCP has a side of its own for the agent.
const side = () => window.agentSide ?? document.modelContext;

window.findTool = (name) =>
  waitFor(async () => {
    const isChanging = document.querySelector(`[data-webmcp-name="${name}"][data-webmcp-registering]`);
    return !isChanging && (await side().getTools()).find((candidate) => candidate.name === name);
  }, `the tool '${name}' was not registered`);

const next = (target, type) =>
  new Promise((resolve) => target?.addEventListener(type, resolve, { once: true }));

/** Resolves once the page has taken up the next call, or holds it because the runtime has not loaded. */
window.arrival = (name) => {
  const form = document.querySelector(`form:is([toolname="${name}"], [data-webmcp-name="${name}"])`);
  const takenUp = next(form, "webmcp:activated");
  if (!form?.hasAttribute("tooldescription") || !CSS.supports("selector(:tool-form-active)")) return takenUp;
  // The runtime loads the agent's script at the first call, and until then the form is without its values.
  const hasRuntime = form.hasAttribute("data-webmcp-behavior") && window.mkdocsWebmcp?.signal.aborted;
  return Promise.all([next(side(), "toolactivated"), hasRuntime && takenUp]);
};

window.execute = (tool, input, signal) =>
  side().executeTool(tool, window.agentTakesJSON ? JSON.stringify(input) : input, { signal });

window.startCall = async (name, input) => {
  const tool = await findTool(name);
  const call = { aborter: new AbortController(), name };
  const activated = arrival(name);
  call.done = execute(tool, input, call.aborter.signal)
    .catch((error) => `rejected: ${error.message}`)
    .then((answer) => {
      call.answer = answer;
    });
  await inTime(Promise.race([activated, call.done]), `the page did not take up the call to '${name}'`);
  return calls.push(call) - 1;
};

window.answerOf = async (number) => {
  const call = calls[number];
  await inTime(call.done, `the call to '${call.name}' got no answer`);
  return call.answer;
};

window.abortCall = (number) =>
  new Promise((resolve) => {
    // Before the runtime has loaded, only the browser tells of it.
    const isEarly = window.mkdocsWebmcp && !window.mkdocsWebmcp.signal.aborted;
    if (isEarly) side().addEventListener("toolcancel", () => resolve(), { once: true });
    document.addEventListener("webmcp:cancel", () => resolve(), { once: true });
    calls[number].aborter.abort();
  });

// Answers reach the agent in the order in which they are given, so this one follows all earlier ones.
window.roundTrip = async () => {
  const registration = new AbortController();
  const name = "round-trip";
  await document.modelContext.registerTool(
    { name, description: name, execute: () => name },
    { signal: registration.signal },
  );
  await execute(await findTool(name), {});
  registration.abort();
};
