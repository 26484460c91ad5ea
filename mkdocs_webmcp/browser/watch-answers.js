// Runs before a page's own scripts, and reports each answer as its tool gives it.
// The DevTools protocol delivers an answer that is JSON only after parsing it, which rounds its numbers.

(() => {
  const context = document.modelContext;
  if (!context || window !== top) return;

  /** @type {(name: string | null, answer: unknown) => Promise<void>} */
  const report = (name, answer) =>
    Promise.resolve(answer)
      .then((value) => {
        const text = typeof value === "string" ? value : JSON.stringify(value);
        Reflect.get(window, "webmcpAnswered")(JSON.stringify({ name, text }));
      })
      .catch(() => {}); // The protocol tells of a failure.

  const registerTool = context.registerTool.bind(context);
  /** @type {(tool: WebMCP.ModelContextTool, options?: WebMCP.ModelContextRegisterToolOptions) => Promise<void>} */
  const registerWatched = (tool, options) => {
    const execute = tool?.execute;
    if (typeof execute !== "function") return registerTool(tool, options);
    /** @type {WebMCP.ToolExecuteCallback} */
    const watched = (...given) => {
      const answer = execute(...given);
      report(tool.name, answer);
      return answer;
    };
    return registerTool(Object.create(tool, { execute: { value: watched } }), options);
  };
  Object.assign(context, { registerTool: registerWatched });

  const { respondWith } = SubmitEvent.prototype;
  SubmitEvent.prototype.respondWith = function (answer) {
    const form = /** @type {Element} */ (this.target);
    report(form.getAttribute("toolname") ?? form.getAttribute("data-webmcp-name"), answer);
    respondWith.call(this, answer);
  };
})();
