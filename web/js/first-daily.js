// The daily puzzle's position and task, before Python runs. A tap is kept, for Python to judge.
{
  const DAY_MS = 86_400_000;

  const show = async (main, isShown, named) => {
    first.wait(main);
    const now = new Date();
    const today = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate());
    const day = new Date(named ?? today);
    const { firstDay, days, daysInFile } = release.daily;
    const number = (day - new Date(firstDay)) / DAY_MS;
    // A friend may be a day ahead. Python says what is wrong with any other date.
    if (!(number >= 0 && day <= today + DAY_MS)) return;
    if (named && !day.toISOString().startsWith(named)) return;
    const [puzzles, texts] = await Promise.all([
      first.file(`days-${Math.floor((number % days) / daysInFile)}`),
      first.file(caro.language),
    ]);
    if (!puzzles || !texts || !isShown()) return;

    const { size, x, o, turn, task, frame } = puzzles[(number % days) % daysInFile];
    const { classes, tasks, dates, waiting } = texts.daily;
    Object.assign(main, { className: classes, hidden: false, innerHTML: tasks[task] });
    const date = { day: day.getUTCDate(), year: day.getUTCFullYear() };
    first.fill(main, { date: first.format(dates[day.getUTCMonth()], date) });
    const board = main.querySelector("#board");
    board.append(first.sheet(size));
    const sheet = board.querySelector(".sheet");
    Object.assign(sheet.dataset, { turn, placing: "" });
    for (const [selector, style] of Object.entries(frame))
      board.querySelector(selector).style.cssText = style;
    for (const [stone, names] of Object.entries({ x, o }))
      for (const name of names) first.putStone(name, stone);

    const { hash } = location;
    let tapped;
    board.onclick = ({ target }) => {
      if (!target.dataset.point || target.dataset.stone) return;
      tapped?.removeAttribute("data-preview");
      tapped = target;
      tapped.dataset.preview = "";
      main.querySelector("#status").innerHTML = waiting;
    };
    first.whenDrawn(() => {
      if (!tapped || location.hash !== hash) return true;
      if (!document.querySelector("#status [data-verdict]")) return false;
      first.point(tapped.dataset.point).click();
      return true;
    });
  };

  first.screens.push({ address: /^#\/puzzles\/daily(?:\/(\d{4}-\d\d-\d\d))?(?:[?&]|$)/, show });
  // Python's screen would otherwise be empty while it fetched them.
  if (location.hash.startsWith("#/puzzles"))
    caro.firstScreen
      .then(() => fetch(`${release.puzzles}/puzzles.json`))
      .then(
        (file) => file.blob(),
        () => {},
      );
}
