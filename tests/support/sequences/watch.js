// Reports what the page shows, copies and sends. It builds on agent.js.
{
  const copies = [];
  const sends = {};
  const callNumbers = {};
  let arrival;
  let restingSince = 0;
  let rest = 0;

  const textOf = (node) => node?.textContent.trim() ?? "";
  const lastPartOf = (path) => path.split(".").at(-1);
  const visible = (root, selector) =>
    [...root.querySelectorAll(selector)].filter((node) => node.checkVisibility());

  const rowsOf = (root) => root.querySelector(".webmcp-add") && visible(root, ".webmcp-item");

  function valuesOnShow() {
    const values = {};
    for (const { name, type, value, checked } of document.querySelectorAll(
      "form input[name]:not([hidden], [hidden] *, [type=radio]:not(:checked))",
    )) {
      if (name !== "token") values[lastPartOf(name)] = type === "checkbox" ? (checked ? "on" : "") : value;
    }
    const notes = rowsOf(document)?.map((row) => row.querySelector("input").value);
    return notes ? { ...values, note: notes.join(" ") } : values;
  }

  function focusOf(node) {
    if (!document.hasFocus()) return "";
    if (node.matches("form input[name]")) return `field ${lastPartOf(node.name)}`;
    if (node.matches(".webmcp-message")) return "message";
    if (node.matches("#search")) return "search";
    if (node.matches("form [type=submit]")) return "button submit";
    if (node.matches("a")) return "link";
    if (node.matches("button")) return `${node.closest("form") ? "button" : "notice"} ${textOf(node)}`;
    return node === document.body ? "" : "other";
  }

  // A busy machine can turn any pace into a rest, so the rules go by the time that has really passed.
  addEventListener("focusin", ({ timeStamp }) => (restingSince = timeStamp), true);
  addEventListener("keydown", noteKey, true);
  function noteKey({ key, timeStamp }) {
    if (key !== "Shift") [rest, restingSince] = [timeStamp - restingSince, timeStamp];
  }

  // Enter on a link would end a run of keys. Leaving the page is a step of its own.
  addEventListener("click", (event) => !event.detail && event.target.matches("a") && event.preventDefault());

  addEventListener("pageshow", ({ persisted }) => {
    arrival = { id: crypto.randomUUID(), isFromCache: persisted };
  });

  navigator.clipboard.writeText = async (text) => {
    copies.push({ text, values: valuesOnShow() });
  };

  // The key in the URL lets the test match a request at the server with the page that waits for it.
  const realFetch = window.fetch;
  window.fetch = (url, options) => {
    if (options?.method !== "POST") return realFetch(url, options);
    const key = crypto.randomUUID();
    const reply = realFetch(`${url}?${key}`, options);
    const end = () => Object.assign(sends, { [key]: "ended" });
    sends[key] = "waiting";
    reply.then((response) => response.clone().text()).then(end, end);
    return reply;
  };

  window.beginCall = (input, note) => {
    window.startCall("t", input).then((number) => {
      callNumbers[note] = number;
    });
  };

  window.cancelCall = (note) => {
    window.abortCall(callNumbers[note]).then(() => {
      window.calls[callNumbers[note]].answer ??= "rejected";
    });
  };

  /** The id of this showing of the page, once its scripts are ready. */
  window.arrivalId = () => {
    const isStarting = window.mkdocsWebmcp?.signal.aborted === false;
    return !isStarting && !document.querySelector("[data-webmcp-registering]") && arrival?.id;
  };

  window.pointAt = (selector, text) => {
    const node = text
      ? visible(document, selector).find((candidate) => textOf(candidate) === text)
      : document.querySelector(selector);
    const target = node.type === "radio" ? node.labels[0] : node;
    target.scrollIntoView({ block: "nearest", behavior: "instant" });
    const { x, y, width, height } = target.getBoundingClientRect();
    // The right end of a number field has its arrows.
    return [x + Math.min(width / 2, 12), y + height / 2];
  };

  window.look = async () => {
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const form = document.querySelector("form");
    const sorted = form.querySelector("th[aria-sort]:not([aria-sort=none])");
    const answers = Object.entries(callNumbers).map(([note, n]) => [note, window.calls[n].answer ?? null]);
    return {
      values: valuesOnShow(),
      row_count: rowsOf(form)?.length ?? null,
      lacks_token: form.querySelector("[name=token]")?.value.trim() === "",
      focus: focusOf(document.activeElement),
      rest,
      caret: document.activeElement.selectionStart ?? null,
      state: form.getAttribute("data-webmcp-state") ?? "",
      is_called: form.hasAttribute("data-webmcp-called"),
      status: textOf(form.querySelector(".webmcp-status")),
      text: visible(document, "form, .webmcp-notice").map(textOf).join("\n"),
      buttons: visible(document, "button").map(textOf),
      answer: textOf(visible(form, ".webmcp-result pre")[0]),
      is_stale: Boolean(form.querySelector(".webmcp-result[inert], .webmcp-result [inert]")),
      rows: visible(form, "tbody tr > :first-child").map(textOf),
      sort: sorted ? `${textOf(sorted)} ${sorted.ariaSort}` : "",
      has_silent_notice: Boolean(document.querySelector(".webmcp-notice [role=status] [aria-hidden]")),
      is_from_cache: arrival.isFromCache,
      is_linked: location.hash.startsWith("#webmcp:"),
      answers: Object.fromEntries(answers),
      copies,
      sends,
    };
  };
}
