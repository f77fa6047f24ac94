// What is wrong with the page as it stands. Each check gives a list of complaints.

window.inspection = (() => {
  const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const LABELS = ["aria-label", "title", "placeholder"];
  const canvas = document.createElement("canvas").getContext("2d");
  const scope = () => document.querySelector("dialog[open]") ?? document.body;
  const style = (element) => getComputedStyle(element);
  let written = [];

  // What people wrote is in no catalogue, and its words may be longer than a line.
  const blankWritten = (text) =>
    written.reduce((rest, each) => rest.replaceAll(each, " ".repeat(each.length)), text);

  function* around(node) {
    for (let element = node.parentElement; element; element = element.parentElement) {
      yield element;
      if (style(element).position === "fixed") return;
    }
  }

  function* texts() {
    const walker = document.createTreeWalker(scope(), NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node.data.trim() && node.parentElement.checkVisibility()) yield node;
    }
  }

  function boxes(node, start = 0, end = node.length) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((box) => box.width);
  }

  async function violations(only) {
    const runOnly = only ? { type: "rule", values: [only] } : { type: "tag", values: WCAG };
    // Rules take long over hundreds of points, and the first row stands for the others.
    const exclude = [".points > :not(:first-child)", ".sheet > svg", ".sprite", ".diagram *"];
    exclude.push(":is(.row, #chat > *, .boards > *):nth-child(n + 12)");
    const run = async (options) => {
      const found = await axe.run({ exclude }, { ...options, resultTypes: ["violations"] });
      return found.violations.flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.target}`),
      );
    };
    const found = await run({ runOnly });
    const others = found.filter((fault) => !fault.startsWith("target-size"));
    if (others.length === found.length) return found;
    // A control is not too small for lying under a passing toast, or being scrolled under a bar.
    const [toasts, place] = [document.querySelectorAll("#notice, #earned"), scrollY];
    for (const toast of toasts) toast.style.display = "none";
    scrollTo(0, 0);
    const small = await run({ runOnly: { type: "rule", values: ["target-size"] } });
    for (const toast of toasts) toast.style.display = "";
    scrollTo(0, place);
    return [...others, ...small.filter((fault) => found.includes(fault))];
  }

  function wording() {
    const labelled = [...scope().querySelectorAll(LABELS.map((name) => `[${name}]`))];
    const labels = labelled.flatMap((element) =>
      LABELS.map((name) => element.getAttribute(name) ?? ""),
    );
    const own = [...texts()].filter(
      (node) => !node.parentElement.closest("body [lang], .code, textarea"),
    );
    return [document.title, ...labels, ...own.map((node) => node.data)].map(blankWritten);
  }

  const sidewaysFrame = (node) =>
    around(node).find((element) => style(element).overflowX !== "visible");
  const hasEllipsis = (frame) =>
    frame && style(frame).textOverflow === "ellipsis" && !/flex|grid/.test(style(frame).display);

  function sticksOut(node, element) {
    const { left, right } = element.getBoundingClientRect();
    return boxes(node).some((box) => box.left < left - 1 || box.right > right + 1);
  }

  function spills(node) {
    const holder = node.parentElement.closest("button, a, .card, main, header");
    if (!holder || node.parentElement.closest(".count-badge")) return false;
    return !hasEllipsis(sidewaysFrame(node)) && sticksOut(node, holder);
  }

  // An ellipsis may shorten text, so long as a few letters are left.
  function isCutShort(node) {
    const frame = sidewaysFrame(node);
    if (!frame || !sticksOut(node, frame)) return false;
    return !hasEllipsis(frame) || frame.clientWidth < 2.5 * parseFloat(style(frame).fontSize);
  }

  // A row that has shrunk no longer holds the body of its letters.
  function isSquashed(node) {
    const reach = 0.3 * parseFloat(style(node.parentElement).fontSize);
    const middles = boxes(node).map((box) => (box.top + box.bottom) / 2);
    for (const element of around(node)) {
      if (scrolls(element) || element === document.body) break;
      if (["inline", "contents"].includes(style(element).display)) continue;
      const { top, bottom } = element.getBoundingClientRect();
      if (middles.some((middle) => middle - reach < top || middle + reach > bottom)) return true;
      if (style(element).position === "absolute") break;
    }
    return false;
  }

  const scrolls = (element) =>
    ["auto", "scroll"].includes(style(element).overflowY) || element === document.scrollingElement;

  function paintsAt(element, x, y) {
    const holds = (box) => box.left < x && x < box.right && box.top < y && y < box.bottom;
    if ([...element.childNodes].some((child) => child.data?.trim() && boxes(child).some(holds)))
      return true;
    const { backgroundColor, backgroundImage } = style(element);
    const isClear = backgroundColor === "rgba(0, 0, 0, 0)" && backgroundImage === "none";
    return (
      element.checkVisibility({ opacityProperty: true }) &&
      (!isClear || element.matches("svg.icon"))
    );
  }

  // Text that can be scrolled out from under a bar is not covered.
  function isCovered(node) {
    const own = node.parentElement;
    const frame = sidewaysFrame(node);
    const inset = 0.4 * parseFloat(style(own).fontSize);
    const isCoveredAt = (index, height) => {
      const line = () => boxes(node).at(index);
      const middle = () => (line().top + line().bottom) / 2;
      for (const scroller of around(node).filter(scrolls)) {
        const top =
          scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top;
        scroller.scrollBy({
          top: middle() - top - scroller.clientHeight * height,
          behavior: "instant",
        });
      }
      const y = middle();
      if (y < 0 || y > innerHeight) return true;
      const limits = (frame ?? document.documentElement).getBoundingClientRect();
      const [left, right] = [
        Math.max(line().left, limits.left),
        Math.min(line().right, limits.right),
      ];
      return [left + inset, (left + right) / 2, right - inset].some((x) => {
        const stack = document.elementsFromPoint(x, y);
        const above = stack.slice(
          0,
          Math.max(
            0,
            stack.findIndex((each) => each.contains(own)),
          ),
        );
        // These lie over the page on purpose, and soon go.
        return above.some(
          (each) =>
            !own.contains(each) && !each.closest("#notice, #earned") && paintsAt(each, x, y),
        );
      });
    };
    const lineIsCovered = (index) =>
      [0.5, 0.95, 0.05].every((height) => isCoveredAt(index, height));
    const lines = boxes(node).length;
    return lines > 0 && (lineIsCovered(0) || (lines > 1 && lineIsCovered(-1)));
  }

  function breaksAWord(node) {
    if (boxes(node).length < 2) return false;
    const words = new Intl.Segmenter(document.documentElement.lang, { granularity: "word" });
    return [...words.segment(blankWritten(node.data))].some(({ index, segment, isWordLike }) => {
      if (!isWordLike) return false;
      const lines = new Set(boxes(node, index, index + segment.length).map((box) => box.top));
      return lines.size > 1;
    });
  }

  // Marks can reach beyond the line, so this measures the ink.
  function isClipped(node) {
    let frame = node.parentElement;
    while (frame && style(frame).overflowY === "visible") frame = frame.parentElement;
    if (!frame || !["hidden", "clip"].includes(style(frame).overflowY)) return false;
    const { fontWeight, fontSize, fontFamily } = style(node.parentElement);
    canvas.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const ink = canvas.measureText(node.data);
    const { top, bottom } = frame.getBoundingClientRect();
    return boxes(node).some((box) => {
      const baseline = box.top + ink.fontBoundingBoxAscent;
      return (
        baseline - ink.actualBoundingBoxAscent < top - 1 ||
        baseline + ink.actualBoundingBoxDescent > bottom + 1
      );
    });
  }

  function whileProbing(look) {
    const scrolled = [...document.querySelectorAll("*")].filter(
      (each) => each.scrollHeight > each.clientHeight,
    );
    const places = scrolled.map((each) => each.scrollTop);
    const solid = new CSSStyleSheet();
    solid.replaceSync(":not(.sheet *) { pointer-events: auto !important; }");
    document.adoptedStyleSheets.push(solid);
    const found = look();
    document.adoptedStyleSheets.pop();
    for (const [index, each] of scrolled.entries())
      each.scrollTo({ top: places[index], behavior: "instant" });
    return found;
  }

  // A room's code and an id are drawn at random, so the widest that could be drawn is measured.
  function withWidestCodes(look) {
    const codes = [...texts()].filter((node) => node.parentElement.closest(".code"));
    const drawn = codes.map((node) => node.data);
    for (const node of codes) {
      if (/^[0-9A-Z ]+$/.test(node.data)) node.data = node.data.replace(/\S/g, "W");
      if (/^[0-9a-z]{16}$/.test(node.data)) node.data = "m".repeat(node.length);
    }
    const found = look();
    for (const [index, node] of codes.entries()) node.data = drawn[index];
    return found;
  }

  function path(node) {
    const named = (element) =>
      element.id ? `#${element.id}` : [element.localName, ...element.classList].join(".");
    const elements = [...around(node)];
    return elements
      .slice(0, elements.findIndex((each) => each.id) + 1 || 1)
      .reverse()
      .map(named)
      .join(" > ");
  }

  // One complaint for each kind of fault and element, with the first text that has it.
  function layout() {
    const wide = [document.documentElement, scope()].filter(
      (each) => each.scrollWidth > each.clientWidth,
    );
    // Text for screen readers alone is clipped on purpose.
    const isShown = ({ parentElement }) =>
      style(parentElement).visibility === "visible" && style(parentElement).clipPath === "none";
    // A phone's chat takes the whole screen, as a dialog would.
    const skipped = "svg, .unseen, textarea, body:has(> main.chatting) > header";
    const seen = [...texts()].filter(
      (node) => isShown(node) && !node.parentElement.closest(skipped),
    );
    const faults = { spills, breaksAWord, isClipped, isCutShort, isSquashed, isCovered };
    const found = new Map();
    whileProbing(() => {
      for (const [name, has] of Object.entries(faults)) {
        for (const node of seen.filter(has).reverse())
          found.set(`${name}: ${path(node)}`, node.data);
      }
    });
    return [
      ...wide.map((element) => `${element.tagName} scrolls sideways`),
      ...[...found].map(([fault, text]) => `${fault}: ${[...text].slice(0, 40).join("")}`),
    ];
  }

  // On a screen with a board, these need no scrolling.
  const IN_VIEW = "#header, #seats, #board, #status, #tools, #pages, .analysis #stepper";
  // The narrowest that a board may be: upright, as a share of the width; on its side, of the height.
  const LEAST_BOARD = { upright: 0.85, sideways: 1 };

  function fit() {
    const board = document.querySelector("main.with-board:not(.chatting) #board");
    if (!board?.checkVisibility()) return [];
    const { clientWidth: width, clientHeight: height } = document.documentElement;
    const way = width > height ? "sideways" : "upright";
    const place = scrollY;
    scrollTo({ top: 0, behavior: "instant" });
    const faults = [...document.querySelectorAll(IN_VIEW)].flatMap((region) => {
      const { top, bottom, left, right } = region.getBoundingClientRect();
      const beyond = Math.round(Math.max(-top, bottom - height, -left, right - width));
      return beyond > 1 ? [`needsScrolling: ${way}: #${region.id}, by ${beyond}px`] : [];
    });
    const size = Math.round(board.getBoundingClientRect().width);
    if (size < LEAST_BOARD[way] * Math.min(width, height))
      faults.push(`smallBoard: ${way}: ${size}px`);
    scrollTo({ top: place, behavior: "instant" });
    return faults;
  }

  return {
    fit,
    violations,
    wording,
    layout: () => withWidestCodes(layout),
    setWritten: (texts) => {
      written = texts;
    },
  };
})();
