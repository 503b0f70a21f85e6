// Shows frames that the model computed (see replay_data.py). No rule of the game is known here.
// A <drunkard-replay> comes to life whenever it enters the page, so it may be inserted later.
(() => {
  if (customElements.get("drunkard-replay")) return;
  const MILLISECONDS_A_TRICK = 800;
  const FRAMES_BETWEEN_SNAPSHOTS = 256;
  const MOST_FRAMES_WITH_OPEN_TABLE = 12;
  const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last", " ": "play" };

  const number = (count) => count.toLocaleString("en-US");

  function element(className, ...children) {
    const made = document.createElement("div");
    made.className = className;
    made.append(...children);
    return made;
  }

  function unpacked([trick, says, edits, laid, won, shuffled]) {
    return { trick, says, edits, laid, won, shuffled };
  }

  function edited(piles, { edits }) {
    return edits.map(([dropped, ...added], index) => [...(piles[index] ?? []).slice(dropped), ...added]);
  }

  class Replay extends HTMLElement {
    #about;
    #frames;
    #snapshots = [];
    #shown = 0;
    #loopStart = -1;
    #timer = null;

    connectedCallback() {
      if (this.#frames) return;
      const { about, frames } = JSON.parse(this.querySelector("script").textContent);
      this.#about = about;
      this.#frames = frames.map(unpacked);
      let piles = [];
      this.#frames.forEach((frame, index) => {
        piles = edited(piles, frame);
        if (index % FRAMES_BETWEEN_SNAPSHOTS === 0) this.#snapshots.push(piles);
      });
      this.player = this.querySelector(".player");
      this.player.addEventListener("click", ({ target }) => target.dataset.do && this.act(target.dataset.do));
      this.#slider.addEventListener("input", () => {
        this.#pause();
        this.#show(Number(this.#slider.value));
      });
      this.#slider.max = this.#last;
      this.#markLoop();
      this.player.hidden = false;
      this.querySelector("details").open = frames.length <= MOST_FRAMES_WITH_OPEN_TABLE;
      this.#show(0);
      setTimeout(takeFocus);
    }

    disconnectedCallback() {
      this.#pause();
    }

    act(name) {
      const wasPlaying = this.#timer !== null;
      this.#pause();
      if (name !== "play") {
        const [back, next] = [this.#shown - 1, this.#shown + 1];
        this.#show({ first: 0, back, next, last: this.#last, loop: this.#loopStart }[name]);
      } else if (!wasPlaying) {
        if (this.#shown === this.#last) this.#show(0);
        this.#timer = setInterval(() => this.#show(this.#shown + 1), MILLISECONDS_A_TRICK);
        this.#button("play").textContent = "Pause";
      }
    }

    get #last() {
      return this.#frames.length - 1;
    }

    get #slider() {
      return this.player.querySelector("input");
    }

    #button(name) {
      return this.player.querySelector(`[data-do="${name}"]`);
    }

    #pause() {
      clearInterval(this.#timer);
      this.#timer = null;
      this.#button("play").textContent = "Play";
    }

    #markLoop() {
      this.#loopStart = this.#frames.findIndex(({ trick }) => trick === this.#about.loopFrom);
      if (this.#loopStart < 0) return;
      const mark = this.player.querySelector(".loop");
      mark.style.marginLeft = `${(100 * this.#loopStart) / this.#last}%`;
      mark.hidden = this.#button("loop").hidden = false;
    }

    #pilesAt(index) {
      const snapshot = Math.floor(index / FRAMES_BETWEEN_SNAPSHOTS);
      const since = this.#frames.slice(snapshot * FRAMES_BETWEEN_SNAPSHOTS + 1, index + 1);
      return since.reduce(edited, this.#snapshots[snapshot]);
    }

    #show(index) {
      const shown = (this.#shown = this.#slider.value = Math.max(0, Math.min(this.#last, index)));
      const { players, tricks, loopFrom, sentences } = this.#about;
      const frame = this.#frames[shown];
      const piles = this.#pilesAt(shown);
      const count = `Trick ${number(frame.trick)} of ${number(tricks)}`;
      this.#slider.ariaValueText = count;
      this.player.classList.toggle("repeats", loopFrom !== null && [loopFrom, tricks].includes(frame.trick));
      this.player.querySelector(".says").textContent = (frame.laid.length ? `${count}: ` : "") + sentences[frame.says];
      this.player.querySelector(".seats").replaceChildren(...players.map((_, seat) => this.#seat(seat, frame, piles)));
      for (const name of ["first", "back"]) this.#button(name).ariaDisabled = shown === 0;
      for (const name of ["next", "last"]) this.#button(name).ariaDisabled = shown === this.#last;
      if (shown === this.#last) this.#pause();
    }

    #seat(seat, frame, piles) {
      const { players, ranks, hands } = this.#about;
      const [pile, side] = [piles[seat], piles[players.length + seat]];
      const won = frame.won[seat] ?? [];
      const group = (label, kind, cards) => element("group", element("label", label), element(`cards ${kind}`, ...cards));
      const held = (cards, marked) =>
        cards.map((card, place) => element(marked.includes(place) ? "card won" : "card", ranks[card]));
      const laid = (frame.laid[seat] ?? []).map((card) =>
        card < 0 ? element("card down", ranks[~card]) : element("card", ranks[card]));
      const shuffled = frame.shuffled.includes(seat) ? ", just shuffled" : "";
      const label = hands ? `Hand of ${pile.length}, drawn from at random` : `Pile of ${pile.length}${shuffled}, top card first`;
      return element(
        "seat",
        element("name", players[seat]),
        group("Laid", "laid", laid),
        group(label, "pile", held(pile, side ? [] : won)),
        ...(side ? [group(`Side pile of ${side.length}, not yet shuffled`, "side", held(side, won))] : []),
      );
    }
  }
  customElements.define("drunkard-replay", Replay);

  function heightOnScreen({ player }) {
    const box = player.getBoundingClientRect();
    return Math.min(box.bottom, innerHeight) - Math.max(box.top, 0);
  }

  // The keys serve a replay on screen: the one in focus, or else the one that shows most.
  function replayForKeys(target) {
    const onScreen = [...document.querySelectorAll("drunkard-replay")].filter((replay) => heightOnScreen(replay) > 0);
    return onScreen.find(({ player }) => player.contains(target))
      ?? onScreen.sort((one, other) => heightOnScreen(other) - heightOnScreen(one))[0];
  }

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    const inPlayer = target.closest(".player");
    if (inPlayer && key === "Escape") target.blur();
    if (!KEYS[key] || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (!inPlayer && target.matches("input, select, textarea, [contenteditable], .scroll")) return;
    const replay = replayForKeys(target);
    // Space, Home and End move through the page, unless the reader has turned to the replay.
    if (replay && (key.startsWith("Arrow") || replay.player === inPlayer)) {
      event.preventDefault();
      replay.player.focus({ preventScroll: true }); // or a button would act on the key too
      replay.act(KEYS[key]);
    } else if (inPlayer) {
      target.blur();
    }
  });

  // A form that asks for a game hands the keys to its replay, unless the reader has moved on.
  let asker = null;

  function takeFocus() {
    const player = asker?.closest("section")?.querySelector(".player");
    if (!player || player.closest('[aria-busy="true"]')) return;
    if ([asker, document.body].includes(document.activeElement)) {
      player.focus({ preventScroll: true });
      if (heightOnScreen({ player }) <= 0) player.scrollIntoView({ block: "nearest" });
    }
    asker = null;
  }

  function ask(control) {
    asker = control;
    setTimeout(takeFocus);
  }

  document.addEventListener("submit", () => ask(document.activeElement));
  document.addEventListener("click", ({ target }) => target.matches("form button") && ask(target));
  document.addEventListener("input", () => (asker = null));

  addEventListener("beforeprint", () => {
    for (const details of document.querySelectorAll("drunkard-replay details")) details.open = true;
  });
})();
