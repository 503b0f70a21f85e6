// Keeps the address, the fields and the parts of the page in step. It knows nothing of the game:
// Python (parts.py) turns a query string into each part's HTML.
(() => {
  const settings = JSON.parse(document.getElementById("settings").textContent);
  const defaults = new Map(Object.entries(settings.defaults));
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);
  const OTHER = "\u2026";
  const MOST_KEPT = 200;
  // How long Python may take to drop a request before it is ended, which costs a new start.
  const MILLISECONDS_OF_PATIENCE = 8000;

  // The address holds the fields that differ from their defaults.

  const fields = () => new Map(new URLSearchParams(location.hash.slice(1)));
  const valueOf = (name) => fields().get(name) ?? defaults.get(name);
  const notRules = new Set(["view", ...settings.parts.flatMap(([, reads]) => reads)]);

  function queryOf(entries) {
    const query = new URLSearchParams([...entries].filter(([name, value]) => value !== defaults.get(name)));
    query.sort();
    return query.toString();
  }

  const queryFor = (reads) => queryOf([...fields()].filter(([name]) => !notRules.has(name) || reads.includes(name)));

  const addressOf = (query) => location.href.split("#")[0] + (query && `#${query}`);

  function set(changes) {
    const known = [...fields()].filter(([name]) => defaults.has(name));
    const typed = all('input[type="text"][name]').map(({ name, value }) => [name, value]); // even if not yet sent
    const query = queryOf(new Map([...known, ...typed, ...Object.entries(changes)]));
    if (query !== location.hash.slice(1)) history.pushState(null, "", addressOf(query));
    update();
  }

  // The fields

  function showFields() {
    for (const select of all("select[name]")) {
      const value = valueOf(select.name);
      const typed = select.parentElement.querySelector(".other");
      const listed = value !== OTHER && [...select.options].some((option) => option.value === value);
      select.value = listed ? value : OTHER;
      if (!typed) continue;
      typed.hidden = listed;
      typed.firstElementChild.value = listed ? "" : value;
      if (value !== defaults.get(select.name)) select.closest("details.group")?.setAttribute("open", "");
    }
    for (const input of all("input[name]")) {
      if (input.type === "text") input.value = valueOf(input.name);
      else input.checked = input.value === valueOf(input.name);
    }
    const preset = one("#preset");
    const same = [...preset.options].find(({ value }) => value && queryOf(Object.entries(JSON.parse(value))) === queryFor([]));
    preset.value = same?.value ?? "";
  }

  let viewToShare = defaults.get("view");

  function showView() {
    const views = all("[data-view]");
    const shown = views.find(({ dataset }) => dataset.view === valueOf("view")) ?? views[0];
    one("#no-view").hidden = shown.dataset.view === valueOf("view");
    one("#no-view span").textContent = valueOf("view").slice(0, 60);
    for (const view of views) view.hidden = view !== shown;
    for (const tab of all(".tabs button")) tab.ariaCurrent = JSON.parse(tab.dataset.set).view === shown.dataset.view;
    if (!shown.contains(one("#address"))) viewToShare = shown.dataset.view;
    one("#address").value = addressOf(queryOf(new Map([...fields(), ["view", viewToShare]])));
    one("#copied").textContent = "";
  }

  document.addEventListener("change", ({ target }) => {
    if (target.id === "preset") {
      const rules = [...defaults].filter(([name]) => !notRules.has(name));
      set({ ...Object.fromEntries(rules), ...JSON.parse(target.value) });
    } else if (target.matches("select") && target.value === OTHER) {
      const typed = target.parentElement.querySelector(".other");
      typed.hidden = false;
      typed.firstElementChild.focus();
    } else if (target.dataset.for) {
      set({ [target.dataset.for]: target.value.trim() || defaults.get(target.dataset.for) });
    } else if (target.name && target.type !== "text") {
      set({ [target.name]: target.value });
    }
  });

  document.addEventListener("submit", (event) => {
    event.preventDefault();
    set({});
  });

  function showTop() {
    if (one("main").getBoundingClientRect().top < 0) one("main").scrollIntoView();
  }

  document.addEventListener("click", (event) => {
    const { target } = event;
    const { set: changes, shuffle, topic } = target.dataset;
    if (changes) {
      const [view, rules] = [valueOf("view"), queryFor([])];
      const seed = shuffle ? { [shuffle]: String(1 + Math.floor(Math.random() * 999999)) } : {};
      set({ ...JSON.parse(changes), ...seed });
      if (valueOf("view") !== view || queryFor([]) !== rules) showTop();
    } else if (topic) {
      event.preventDefault();
      set({ view: "lessons", topic, worksheet: "" });
      showTop();
    }
  });

  one("#copy").addEventListener("click", async () => {
    one("#address").select();
    const copied = await navigator.clipboard?.writeText(one("#address").value).then(() => true, () => false);
    one("#copied").textContent = copied ? "Copied." : "The address is selected; copy it from there.";
  });
  one("#done").addEventListener("click", () => {
    one("#questions").open = false;
    one("#questions > summary").focus();
  });
  one("#print").addEventListener("click", () => print());

  // The parts. The page comes with each one answered for the default fields.

  const parts = settings.parts.map(([name, reads]) => ({ name, reads, element: one(`[data-part="${name}"]`), shown: `${name}?` }));
  const answers = new Map(parts.map(({ shown, element }) => [shown, element.innerHTML]));
  let lasting = answers.size; // the first so many came with the site
  const keyOf = ({ name, reads }) => `${name}?${queryFor(reads)}`;
  const missing = () => parts.filter((part) => !part.element.closest("[data-view][hidden]") && part.shown !== keyOf(part));

  function fill({ element }, html) {
    const focused = element.contains(document.activeElement) && document.activeElement.textContent;
    const opened = all("details.more[open] > summary", element).map(({ textContent }) => textContent);
    const { scrollLeft = 0, scrollTop = 0 } = element.querySelector(".choices .scroll") ?? {};
    element.innerHTML = html;
    element.querySelector(".choices .scroll")?.scrollTo(scrollLeft, scrollTop);
    for (const summary of all("details.more > summary", element)) summary.parentElement.open = opened.includes(summary.textContent);
    all("button", element).find(({ textContent }) => textContent === focused)?.focus({ preventScroll: true });
  }

  function showHere() {
    const here = one('.choices [data-name="here"]');
    if (!here) return;
    const frame = here.closest(".scroll");
    const [mark, box] = [here, frame].map((element) => element.getBoundingClientRect());
    // Play runs to the right and down, so the room is kept for what comes next.
    const left = mark.left < box.left || mark.right + 1.5 * mark.width > box.right ? mark.left - box.left - 8 : 0;
    const top = mark.top < box.top || mark.bottom + 3 * mark.height > box.bottom ? mark.top - box.top - 2 * mark.height : 0;
    frame.scrollBy(left, top);
  }

  // A label such as "Yes, {wrap}" takes its words from an answer. Until that is in, it has its own.
  const labels = all("[data-says]").map((element) => ({ element, plain: element.textContent }));

  function showLabels() {
    for (const { element, plain } of labels) {
      const [start, name, end] = element.dataset.says.split(/[{}]/);
      const word = one(`[aria-busy="false"] [data-word="${name}"]`);
      element.textContent = word ? start + word.dataset.text + end : plain;
    }
  }

  function showProblems() {
    for (const field of all("select[name], input[name]")) {
      const told = one(`[aria-busy="false"] [data-about="${field.name}"]`)?.textContent;
      const old = document.getElementById(`${field.name}-problem`);
      if (old?.textContent === told) continue;
      old?.remove();
      field.ariaInvalid = Boolean(told);
      if (!told) continue;
      const note = Object.assign(document.createElement("p"), { className: "problem", id: `${field.name}-problem`, textContent: told });
      const question = field.closest(".question");
      question.append(note);
      field.setAttribute("aria-describedby", note.id);
      for (const fold of all("details")) fold.open ||= fold.contains(field);
      if (field.closest("aside")) question.scrollIntoView({ block: "nearest" });
    }
  }

  function showParts() {
    for (const part of parts) {
      const key = keyOf(part);
      if (part.shown !== key && answers.has(key)) fill(part, answers.get((part.shown = key)));
      part.element.ariaBusy = part.shown !== key;
      part.element.inert = part.shown !== key && !part.element.contains(document.activeElement);
    }
    showLabels();
    showProblems();
    showHere();
  }

  // Python

  let worker = null;
  let isReady = false;
  let request = null;
  let halted = "";
  let hasPrepared = false;
  const STOPPED = "Stopped.";

  function showStatus({ doing = "", done = 0, total = 0 } = {}) {
    const isPast = halted === STOPPED && !missing().length;
    const text = isPast ? "" : halted || (doing && `${doing}\u2026`);
    const bar = one("#status progress");
    document.body.classList.toggle("halted", Boolean(halted));
    one("#status").hidden = !text;
    if (one("#doing").textContent !== text) one("#doing").textContent = text;
    bar.hidden = one("#stop").hidden = Boolean(halted);
    one("#resume").hidden = !halted;
    if (total) bar.value = done / total;
    else bar.removeAttribute("value");
  }

  function endRequest() {
    if (!request) return;
    URL.revokeObjectURL(request.ticket);
    clearTimeout(request.deadline);
    request = null;
  }

  function endWorker() {
    worker?.terminate();
    [worker, isReady] = [null, false];
    endRequest();
  }

  function withdraw() {
    URL.revokeObjectURL(request.ticket);
    request.deadline ??= setTimeout(() => {
      endWorker();
      work();
    }, MILLISECONDS_OF_PATIENCE);
  }

  function halt(reason) {
    halted = reason;
    if (request) withdraw();
    else if (!isReady) endWorker();
    showStatus();
  }

  function fail(reason) {
    endWorker();
    halt(`Something went wrong: ${reason}`);
  }

  function problem(reason) {
    const textContent = `Something went wrong, and there is no answer here: ${reason}`;
    return Object.assign(document.createElement("p"), { className: "problem", textContent }).outerHTML;
  }

  function hear({ data }) {
    if (data.doing) return showStatus(data);
    if (data.failure && !isReady) return fail(data.failure);
    if (data.failure && !request.deadline) answers.set(request.key, problem(data.failure));
    if (data.html !== undefined) answers.set(request.key, data.html);
    if (answers.size > lasting + MOST_KEPT) answers.delete([...answers.keys()][lasting]);
    isReady = true;
    endRequest();
    showParts();
    work();
  }

  function startWorker() {
    if (location.protocol === "file:") return halt("To try other rules, open this page from a web server.");
    worker = new Worker(settings.address["worker.js"], { type: "module" });
    worker.onmessage = hear;
    worker.onerror = ({ message }) => fail(message ?? "the program could not be loaded");
    worker.postMessage({ settings });
    showStatus({ doing: "Fetching the program" });
  }

  function work() {
    if (halted) return showStatus();
    if (!worker) return startWorker();
    const wanted = missing();
    if (request) {
      if (!wanted.some((part) => keyOf(part) === request.key)) withdraw();
      if (request.deadline) showStatus({ doing: "Working" });
    } else if (isReady && hasPrepared && wanted.length) {
      const [part] = wanted;
      request = { key: keyOf(part), ticket: URL.createObjectURL(new Blob([])) };
      worker.postMessage({ name: part.name, query: queryFor(part.reads), ticket: request.ticket });
      showStatus({ doing: "Working" });
    } else if (isReady) {
      showStatus();
    }
  }

  function update() {
    showFields();
    showView();
    showParts();
    if (missing().length) halted = "";
    work();
  }

  one("#stop").addEventListener("click", () => halt(STOPPED));
  one("#resume").addEventListener("click", () => {
    halted = "";
    work();
  });
  addEventListener("hashchange", update);
  one("#questions").open = matchMedia("(min-width: 60rem)").matches;
  update();
  // Python waits for this file, so that an answer never depends on which of the two was first.
  fetch(settings.address["prepared.json"]).then((response) => response.json()).catch(() => []).then((prepared) => {
    for (const [name, given, html] of prepared) answers.set(`${name}?${queryOf(Object.entries(given))}`, html);
    [lasting, hasPrepared] = [answers.size, true];
    showParts();
    work();
  });
})();
