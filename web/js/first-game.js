// The first moves of a game against the computer, with replies from the book of `builder/book.py`.
// It knows no rule: the book ends before anyone can win.
{
  // As in `web/py/play/`.
  const PAUSE_MS = 350;
  const FIRST_LEVEL = 2;
  const BOOK_CENTRE = 7;

  const place = (name) => [name.charCodeAt(0) - 97, Number(name.slice(1)) - 1];
  const named = ([col, row]) => `${String.fromCharCode(97 + col)}${row + 1}`;

  // The eight ways to lay the book's board on this one, with its centre on the first stone.
  const layings = (stone) => {
    const [col, row] = place(stone);
    return [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => {
      const flip = ([a, b]) => [bits & 1 ? -a : a, bits & 2 ? -b : b];
      const turn = ([a, b]) => (bits & 4 ? [b, a] : [a, b]);
      return {
        toBook: (name) => {
          const [a, b] = place(name);
          return named(turn(flip([a - col, b - row])).map((n) => n + BOOK_CENTRE));
        },
        fromBook: (name) => {
          const [a, b] = flip(turn(place(name).map((n) => n - BOOK_CENTRE)));
          return named([a + col, b + row]);
        },
      };
    });
  };

  // The book's replies that are on the board, in each laying that agrees with the game so far.
  const replies = (book, moves) =>
    layings(moves[0]).flatMap(({ toBook, fromBook }) => {
      const own = moves.filter((_, ply) => ply % 2 === 0).map(toBook);
      const answers = own.map((_, count) => book[own.slice(1, count + 1).join(" ")]);
      if (!answers.every(Boolean)) return [];
      const [reply, ...earlier] = answers.map(fromBook).reverse();
      const agrees = earlier.reverse().every((name, count) => name === moves[2 * count + 1]);
      return agrees && first.point(reply) ? [reply] : [];
    });

  // The one nearest to the middle leaves the most room for the rest of the book.
  const mostCentral = (names, size) => {
    const middle = (size - 1) / 2;
    const away = (name) => Math.hypot(...place(name).map((n) => n - middle)) + Math.random() / 99;
    return names.map((name) => [away(name), name]).sort(([a], [b]) => a - b)[0]?.[1];
  };

  const saved = first.stored("caro.game").current ?? {};
  const size = Number([first.query.get("size"), saved.size, 15].find(first.sheet));
  const asked = /^([1-9]|1[0-2])$/.exec(first.query.get("level"))?.[0];
  const level = asked ? Number(asked) : saved.level === undefined ? FIRST_LEVEL : saved.level;
  const resumed = size === saved.size && level === saved.level;
  const savedMoves = resumed && Array.isArray(saved.moves) ? saved.moves : [];
  const side = resumed && saved.side === "o" ? "o" : "x";
  // The book is for the free start alone.
  const opening = resumed && saved.opening;
  const isBegun = savedMoves.length || saved.start || saved.conceded || side === "o";
  const isNew = !(opening || (resumed && isBegun));
  // Only Python can name the seats of Swap2 before a side is taken, or those of two people.
  const hasSeats = opening?.rule !== "swap2" || (level && opening.stones);
  const terms = `${size} ${level}`;
  const moves = isNew && history.state?.terms === terms ? history.state.moves : [];
  let isTaken = false;
  caro.takeFirstMoves = () => {
    isTaken = true;
    return moves.splice(0);
  };

  const bookFor = async () => {
    const book = await first.file(`book-${level}`);
    if (!book || moves.length < 3) return book;
    const longer = layings(moves[0])
      .filter(({ fromBook }) => fromBook(book[""]) === moves[1])
      .map(({ toBook }) => book[`${toBook(moves[2])} ...`])
      .filter(Boolean)
      .map(first.file);
    // They are asked for early, and needed only for the fourth reply.
    return moves.length < 7 ? book : Object.assign({}, book, ...(await Promise.all(longer)));
  };

  const show = async (main, isShown) => {
    const board = main.querySelector("#board");
    board.append(first.sheet(size));
    const sheet = board.querySelector(".sheet");
    let parts;
    if (!hasSeats) main.querySelector("#seats").replaceChildren();

    const draw = () => {
      const shown = isNew ? moves : resumed && saved.start ? [] : savedMoves;
      for (const [ply, name] of shown.entries()) {
        const point = first.putStone(name, "xo"[ply % 2]);
        if (!point) continue;
        point.dataset.number = ply + 1;
        point.toggleAttribute("data-last", ply === shown.length - 1);
      }
      const turn = shown.length % 2;
      sheet.dataset.turn = "xo"[turn];
      sheet.toggleAttribute("data-placing", isNew && !turn);
      if (!parts) return;
      const seats = main.querySelector("#seats");
      seats.innerHTML = (hasSeats && parts.seats[`${level} ${side} ${turn}`]) || "";
      first.fill(seats, { size });
      const status = isNew && (level || !turn) ? parts.status[turn] : parts.loading;
      if (moves.length || !isNew) main.querySelector("#status").innerHTML = status;
    };

    const play = (name) => {
      if (isTaken) return;
      moves.push(name);
      first.remember({ terms, moves });
      draw();
    };

    const answer = async () => {
      const [book] = await Promise.all([bookFor(), new Promise((go) => setTimeout(go, PAUSE_MS))]);
      const reply = book && isShown() && mostCentral(replies(book, moves), size);
      if (reply) play(reply);
    };

    board.onclick = ({ target }) => {
      if (!isNew || moves.length % 2 || !target.dataset.point || target.dataset.stone) return;
      play(target.dataset.point);
      if (level) answer();
    };
    draw();
    // Coming back from another tab has made a new history entry.
    if (moves.length) first.remember({ terms, moves });
    if (level && moves.length % 2) answer();
    const [texts] = await Promise.all([first.file(caro.language), isNew && level && bookFor()]);
    parts = texts?.play;
    if (isShown() && !isTaken) draw();
  };

  first.screens.push({ address: /^(#\/?([?&].*)?)?$/, show });
}
