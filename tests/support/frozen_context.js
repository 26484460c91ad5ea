// A stand-in for a browser whose WebMCP is a frozen object with `registerTool` alone.
const registered = new Map();

Object.defineProperty(document, "modelContext", {
  value: Object.freeze({
    async registerTool(tool, options) {
      if (registered.has(tool.name)) throw new DOMException("Duplicate tool name", "InvalidStateError");
      registered.set(tool.name, tool);
      options?.signal?.addEventListener("abort", () => registered.delete(tool.name));
    },
  }),
});

window.agentSide = {
  getTools: async () => [...registered.values()],
  async executeTool(tool, input, { signal }) {
    await scheduler.yield();
    const answer = await (window.givesNoSignal ? tool.execute(input) : tool.execute(input, { signal }));
    signal?.throwIfAborted();
    return typeof answer === "string" ? answer : JSON.stringify(answer);
  },
};
