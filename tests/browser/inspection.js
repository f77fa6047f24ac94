// What is wrong with the page as it stands. Each check gives a list of complaints.

window.inspection = (() => {
  const WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
  const LABELS = ["aria-label", "title", "placeholder"];
  const canvas = document.createElement("canvas").getContext("2d");
  const scope = () => document.querySelector("dialog[open]") ?? document.body;

  function* texts() {
    const walker = document.createTreeWalker(scope(), NodeFilter.SHOW_TEXT);
    for (let node; (node = walker.nextNode()); ) {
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
    const found = await axe.run({ exclude }, { runOnly, resultTypes: ["violations"] });
    return found.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}`));
  }

  function wording() {
    const labelled = [...scope().querySelectorAll(LABELS.map((name) => `[${name}]`))];
    const labels = labelled.flatMap((element) => LABELS.map((name) => element.getAttribute(name) ?? ""));
    const own = [...texts()].filter((node) => !node.parentElement.closest("body [lang], .code, textarea"));
    return [document.title, ...labels, ...own.map((node) => node.data)];
  }

  function spills(node) {
    const holder = node.parentElement.closest("button, a, .card, main, header");
    if (!holder || getComputedStyle(node.parentElement).textOverflow === "ellipsis") return false;
    if (node.parentElement.closest(".seat b, .boards b, .file-games b, .author, .count-badge")) return false;
    const { left, right } = holder.getBoundingClientRect();
    return boxes(node).some((box) => box.left < left - 1 || box.right > right + 1);
  }

  function breaksAWord(node) {
    if (boxes(node).length < 2) return false;
    const words = new Intl.Segmenter(document.documentElement.lang, { granularity: "word" });
    return [...words.segment(node.data)].some(({ index, segment }) => {
      const lines = new Set(boxes(node, index, index + segment.length).map((box) => box.top));
      return lines.size > 1;
    });
  }

  // Marks can reach beyond the line, so this measures the ink.
  function isClipped(node) {
    let frame = node.parentElement;
    while (frame && getComputedStyle(frame).overflowY === "visible") frame = frame.parentElement;
    if (!frame || !["hidden", "clip"].includes(getComputedStyle(frame).overflowY)) return false;
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(node.parentElement);
    canvas.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const ink = canvas.measureText(node.data);
    const { top, bottom } = frame.getBoundingClientRect();
    return boxes(node).some((box) => {
      const baseline = box.top + ink.fontBoundingBoxAscent;
      return baseline - ink.actualBoundingBoxAscent < top - 1 || baseline + ink.actualBoundingBoxDescent > bottom + 1;
    });
  }

  function layout() {
    const wide = [document.documentElement, scope()].filter((each) => each.scrollWidth > each.clientWidth);
    const seen = [...texts()].filter((node) => !node.parentElement.closest("svg, .unseen, legend, textarea"));
    const faults = { spills, breaksAWord, isClipped };
    return [
      ...wide.map((element) => `${element.tagName} scrolls sideways`),
      ...Object.entries(faults).flatMap(([name, has]) => seen.filter(has).map((node) => `${name}: ${node.data}`)),
    ];
  }

  return { violations, wording, layout };
})();
