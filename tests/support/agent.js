// Plays the agent, and records the lifecycle's events.
window.calls = [];
window.heard = [];

for (const type of ["activated", "cancel", "result", "error"]) {
  document.addEventListener(`webmcp:${type}`, ({ detail }) => heard.push(`${type} ${detail.toolName}`));
}

const pause = () => new Promise((resolve) => setTimeout(resolve, 5));

window.startCall = async (name, input) => {
  const context = document.modelContext;
  let tool;
  for (let tries = 0; !tool && tries < 1000; tries++) {
    tool = (await context.getTools()).find((candidate) => candidate.name === name);
    if (!tool) await pause();
  }
  const call = { aborter: new AbortController() };
  const activated = new Promise((resolve) =>
    context.addEventListener("toolactivated", resolve, { once: true }),
  );
  call.done = context
    .executeTool(tool, input, { signal: call.aborter.signal })
    .catch((error) => `rejected: ${error.message}`)
    .then((answer) => {
      call.answer = answer;
    });
  await Promise.race([activated, call.done]);
  return calls.push(call) - 1;
};

// Answers reach the agent in the order in which they are given, so this one follows all earlier ones.
window.roundTrip = async () => {
  const context = document.modelContext;
  const registration = new AbortController();
  const name = "round-trip";
  await context.registerTool(
    { name, description: name, execute: () => name },
    { signal: registration.signal },
  );
  const tool = (await context.getTools()).find((candidate) => candidate.name === name);
  await context.executeTool(tool, {});
  registration.abort();
};
