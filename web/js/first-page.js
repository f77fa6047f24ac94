// Shows the screen that the address names while Python loads. The other `first-` scripts each
// add one screen, from markup that the build has drawn with the page's own views.
"use strict";

// `support.js` has chosen the language, or said why the browser will not do.
if ("unsupported" in document.documentElement.dataset) throw new Error("This browser is too old");

const root = document.documentElement;
const release = JSON.parse(document.getElementById("release").textContent);
const site = document.getElementById("site").textContent;
// What Python finds as `window.caro` when it starts.
const caro = { release, site, language: root.lang, installOffer: null };
window.caro = caro;

const first = {
  query: new URLSearchParams(location.search),
  // Each is `{address, show(main, isShown, ...groups)}`. `show` settles once it has its files.
  screens: [],
  files: new Map(),

  stored(key) {
    try {
      const value = JSON.parse(localStorage.getItem(key));
      return value.version === 1 ? value : {};
    } catch {
      return {};
    }
  },

  // Python shows everything in the end, so a file that does not come is only a longer wait.
  async json(address, headers) {
    try {
      return await (await fetch(address, { headers, priority: "high" })).json();
    } catch {
      return null;
    }
  },

  file(name) {
    if (!first.files.has(name)) first.files.set(name, first.json(`${release.first}/${name}.json`));
    return first.files.get(name);
  },

  // What the visitor has done so far outlives a reload, which is the cure for a failed download.
  remember: (state) => history.replaceState({ ...history.state, ...state }, ""),

  // Values go in as text, and a value that looks like a placeholder stays as it is.
  fill(element, values) {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) texts.currentNode.data = first.format(texts.currentNode.data, values);
  },
  format: (text, values) => text.replace(/{(\w+)}/g, (whole, name) => values[name] ?? whole),

  sheet: (size) => document.getElementById(`sheet-${size}`)?.content.cloneNode(true),
  point: (name) => document.querySelector(`#board [data-point="${CSS.escape(name)}"]`),
  putStone(name, stone) {
    const point = first.point(name);
    if (!point) return null;
    point.dataset.stone = stone;
    point.ariaLabel = `${name} ${stone.toUpperCase()}`;
    return point;
  },

  // Calls `action` after each change to Python's screen, until it gives true.
  whenDrawn(action) {
    const watch = new MutationObserver(() => {
      if ("started" in root.dataset && action()) watch.disconnect();
    });
    watch.observe(root, { subtree: true, childList: true, attributes: true });
  },
};

{
  // The big downloads wait this long, at most, for the few small files of the first screen.
  const HEAD_START_MS = 1500;

  const settings = first.stored("caro.settings");
  const page = document.getElementById(`page-${root.lang}`);
  const look = first.stored("caro.look");
  Object.assign(root.dataset, {
    theme: settings.theme ?? "auto",
    numbers: settings.numbers ?? "off",
    grid: settings.grid ?? "intersections",
    board: look.board ?? "paper",
    stones: look.stones ?? "pen",
  });
  document.body.prepend(page.content.cloneNode(true));

  first.server = first.json("server.json");
  first.server.then((server) => {
    if (server?.api !== null || "started" in root.dataset) return;
    for (const name of release.online)
      document.querySelector(`#header [href="#/${name}"]`)?.remove();
  });

  const show = async () => {
    if ("started" in root.dataset) return;
    const { hash } = location;
    const main = page.content.querySelector("main").cloneNode(true);
    document.getElementById("screen").replaceWith(main);
    const tab = `#header a[href="#/${CSS.escape(hash.slice(2).split("/")[0])}"]`;
    for (const link of document.querySelectorAll("#header a[href]:not(.logo)"))
      link.ariaCurrent = link.matches(tab) ? "page" : null;
    const screen = first.screens.find(({ address }) => address.test(hash));
    const isShown = () => main.isConnected && !("started" in root.dataset);
    await screen.show(main, isShown, ...screen.address.exec(hash).slice(1));
  };

  // After the other scripts have added their screens.
  const shown = Promise.resolve().then(() => {
    first.screens.push({ address: /^/, show: first.wait });
    addEventListener("hashchange", show);
    return show().catch(reportError);
  });
  caro.firstScreen = Promise.race([shown, new Promise((done) => setTimeout(done, HEAD_START_MS))]);
}

// For a screen that only Python can show. The loading bar takes its place.
first.wait = (main) => {
  Object.assign(main, { className: "first-wait", hidden: true }).replaceChildren();
};
