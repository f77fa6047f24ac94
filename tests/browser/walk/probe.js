// Watches a page from inside, for the walk. It runs before the page's own scripts.

window.probe = (() => {
  const CONTROLS = "[data-action], a[href^='#']";
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 10)));
  const sockets = new Set();
  let effects = 0;
  let requests = 0;

  const { send } = WebSocket.prototype;
  window.WebSocket = class extends WebSocket {
    #awaited = null;

    constructor(...address) {
      super(...address);
      sockets.add(this);
      this.addEventListener("close", () => {
        sockets.delete(this);
        this.#awaited?.();
      });
      this.addEventListener("message", (event) => {
        if (!this.#awaited || JSON.parse(event.data).type !== "pong") return;
        // The page must not hear of it: a pong makes it send again what it has waiting.
        event.stopImmediatePropagation();
        this.#awaited();
        this.#awaited = null;
      });
    }

    send(text) {
      if (JSON.parse(text).type !== "ping") effects += 1;
      super.send(text);
    }

    drained() {
      if (this.readyState !== WebSocket.OPEN) return null;
      send.call(this, '{"type":"ping"}');
      return new Promise((done) => (this.#awaited = done));
    }
  };

  const { fetch } = window;
  window.fetch = (...request) => {
    effects += 1;
    requests += 1;
    return fetch(...request).finally(() => (requests -= 1));
  };
  for (const type of ["copy", "scroll"]) addEventListener(type, () => (effects += 1), true);
  addEventListener("focusin", ({ target }) => (effects += target.matches("input, [role=log]")));
  const { createObjectURL } = URL;
  URL.createObjectURL = (file) => {
    effects += 1;
    return createObjectURL(file);
  };

  // Notices go by the clock, so a walk that they could get in the way of would not repeat.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(":is(#notice, #earned) * { pointer-events: none !important; }");
  document.adoptedStyleSheets.push(sheet);

  const isBusy = () =>
    requests > 0 ||
    document.documentElement.hasAttribute("data-busy") ||
    [...sockets].some((socket) => socket.readyState === WebSocket.CONNECTING);

  // Ends once the server has dealt with all that was sent, and the page has drawn the answers.
  async function quiet() {
    for (let before = -1; before !== effects || isBusy(); await painted()) {
      before = effects;
      await Promise.all([...sockets].map((socket) => socket.drained()));
    }
  }

  // Differs after a press that did anything at all.
  function trace() {
    const markup = all("#header, main, dialog[open], #notice")
      .map((region) => region.outerHTML)
      .join("");
    const { theme, motion } = document.documentElement.dataset;
    return [
      markup.replace(/role="timer"[^<]*|<span id="shield".*?<\/span>/g, ""),
      location.hash,
      theme,
      motion,
      effects,
    ].join();
  }

  function label(element) {
    const control = element?.closest(`${CONTROLS}, [data-point]`);
    if (!control) return null;
    const { action, point } = control.dataset;
    return (
      point ??
      [action ?? control.getAttribute("href"), control.getAttribute("value") ?? ""].join(" ").trim()
    );
  }

  // As the header is, while a phone's chat fills the screen.
  function isUnderALayer(control) {
    const { x, y, width, height } = control.getBoundingClientRect();
    let above = document
      .elementsFromPoint(x + width / 2, y + height / 2)
      .find(({ id }) => id !== "shield");
    for (; above && !above.contains(control); above = above.parentElement) {
      if (getComputedStyle(above).position === "fixed") return true;
    }
    return false;
  }

  function controls() {
    const isChosen = (control) =>
      control.matches(".choice [aria-pressed=true], [aria-current], [aria-selected=true]");
    const leadsHere = (control) => control.getAttribute("href") === (location.hash || "#/");
    return all(CONTROLS, document.querySelector("dialog[open]") ?? document).filter(
      (control) =>
        control.checkVisibility({ visibilityProperty: true }) &&
        !control.closest(":disabled, [inert], #notice, #earned") &&
        !isChosen(control) &&
        !leadsHere(control) &&
        !isUnderALayer(control),
    );
  }

  // Made here, since a second tap from outside would come too late on a busy machine.
  function tapAgainAfterTheNext() {
    const tapAgain = async ({ target, clientX, clientY }) => {
      const [first, began] = [label(target), performance.now()];
      await new Promise((done) => setTimeout(done, 120));
      if (performance.now() - began > 300) return [first, null];
      const under = document.elementFromPoint(clientX, clientY);
      const second = under.matches("dialog") ? "the backdrop" : label(under);
      under.dispatchEvent(
        new MouseEvent("click", { bubbles: true, cancelable: true, clientX, clientY, detail: 2 }),
      );
      return [first, second];
    };
    probe.taps = new Promise((done) =>
      addEventListener("click", (event) => done(tapAgain(event)), { capture: true, once: true }),
    );
  }

  function room() {
    const has = (selector) => Boolean(document.querySelector(selector));
    const chat = document.querySelector("#chat")?.textContent ?? "";
    return {
      stones: Object.fromEntries(
        all("#board [data-stone]").map(({ dataset }) => [dataset.point, dataset.stone]),
      ),
      looks_back: has("[data-action=step][value='1']:enabled"),
      may_move: has("[data-placing]"),
      waiting: has("[data-pending], #chat .pending, #status .busy"),
      messages: chat.match(/№\d+\./g) ?? [],
      answers: all("#status [data-offer] .primary")
        .map((accept) => accept.value)
        .sort(),
    };
  }

  return { quiet, painted, trace, label, controls, tapAgainAfterTheNext, room };
})();
