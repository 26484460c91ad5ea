// Inlined before a page's first generated form. A call that comes before the runtime has
// loaded would hang or post natively; this holds it, then hands it over.
// Its hash is in sites' Content Security Policies, so a change here needs an upgrade note.
if (!window.mkdocsWebmcp) {
  window.mkdocsWebmcp = new AbortController();
  const { signal } = window.mkdocsWebmcp;
  const generated = "form[data-webmcp-behavior]";
  const runtime = /** @type {HTMLScriptElement} */ (document.querySelector("[data-webmcp-runtime]")).src;
  const latest = new WeakMap();
  const never = new Promise(() => {});

  // Native validation would refuse a call before `submit`, in the browser's own words.
  const observer = new MutationObserver(() => {
    for (const form of document.querySelectorAll(generated)) form.setAttribute("novalidate", "");
  });
  observer.observe(document, { childList: true, subtree: true });
  signal.onabort = () => observer.disconnect();

  /**
   * Empties the form for the next call, and returns the function that fills it again.
   * @param {HTMLFormElement} form
   */
  const setAside = (form) => {
    const undo = [...form.querySelectorAll("input,textarea,option")].map((/** @type {any} */ part) => {
      const key = part.index >= 0 ? "Selected" : /checkbox|radio/.test(part.type) ? "Checked" : "Value";
      return {
        part,
        name: key.toLowerCase(),
        value: part[key.toLowerCase()],
        initial: part[`default${key}`],
      };
    });
    for (const { part, name, initial } of undo) part[name] = initial;
    return () => {
      for (const { part, name, value } of undo) part[name] = value;
    };
  };

  addEventListener(
    "submit",
    (event) => {
      const form = /** @type {HTMLFormElement} */ (event.target);
      if (!form.hasAttribute("data-webmcp-behavior")) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      const agent = Boolean(event.agentInvoked);
      const refill = agent && form.hasAttribute("toolautosubmit") ? setAside(form) : undefined;
      latest.set(form, event);
      const answer = import(runtime).then(
        ({ resume }) => (latest.get(form) === event ? resume(form, agent, refill) : never),
        () => {
          // As from file://. A person's form that needs no script goes the way it would without any.
          const { reportValidity, submit } = HTMLFormElement.prototype;
          if (!agent && reportValidity.call(form)) submit.call(form);
          return "Error: the form's script did not load";
        },
      );
      if (agent) event.respondWith(answer);
    },
    { capture: true, signal },
  );
}
