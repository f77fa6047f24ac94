// An invitation, before Python runs. It takes a nickname and a press of Play, and passes them to
// Python's own invitation when that is on show. So the seat is taken only once the page can play.
{
  const clockText = (texts, clock) => {
    if (!clock) return texts.none;
    if (clock.days) return texts.days[clock.days];
    if (clock.per_move) return first.format(texts.perMove, { n: clock.per_move });
    const minutes = String(Number((clock.seconds / 60).toFixed(2))).replace(".", texts.decimal);
    return first.format(texts.total, { minutes, seconds: clock.increment ?? 0 });
  };

  const storedToken = () => {
    try {
      return localStorage.getItem("caro.token");
    } catch {
      // Nobody is signed in where storage is blocked.
      return null;
    }
  };

  const roomState = async (room) => {
    const api = (await first.server)?.api;
    const token = storedToken();
    return (
      api &&
      first.json(`${api}/api/rooms/${room}`, token ? { Authorization: `Bearer ${token}` } : {})
    );
  };

  // It lies beside Python's screen and hides it, since Python first shows that it is connecting.
  const offer = (markup, values) => {
    const panel = Object.assign(document.createElement("section"), { id: "first-invitation" });
    panel.innerHTML = markup;
    first.fill(panel, values);
    document.getElementById("screen").before(panel);
    const field = panel.querySelector("input");
    const { hash } = location;
    let wish;
    let isComposing = false;
    // How far down the rule someone has read. Python scrolls to the top as it starts.
    let place = 0;
    let hasKeptPlace = false;
    const notePlace = () => {
      // Python's screen is mounted just before it says that it has started.
      if (hasKeptPlace || !document.getElementById("invite")) place = scrollY;
      if (!place) handOver();
    };

    const handOver = () => {
      if (!panel.isConnected) return true;
      if ("started" in root.dataset && !hasKeptPlace) {
        hasKeptPlace = true;
        scrollTo(0, place);
      }
      const invite = document.getElementById("invite");
      const hasConnected = document.querySelector("#invite > .card, #seats > *");
      if (!("started" in root.dataset && invite && hasConnected)) return false;
      const theirs = invite.querySelector("[data-submit=join] input");
      const isOffered = invite.querySelector("[data-submit=join], [data-action=join]");
      if (isOffered && place && !wish && document.activeElement !== field) return false;
      // A word that is half typed would be lost, and a game must not start out of sight.
      if ((theirs && isComposing) || (wish && document.hidden)) return false;
      const { value, selectionStart, selectionEnd } = field ?? {};
      const isTyping = document.activeElement === field;
      panel.className = "leaving";
      if (theirs && field) {
        theirs.value = value;
        // The keyboard stays up only if the focus passes straight from one field to the other.
        if (isTyping) theirs.focus();
        if (isTyping) theirs.setSelectionRange(selectionStart, selectionEnd);
      }
      // If the seat has gone, asking for it all the same lets Python say why. But a nickname
      // would replace whoever another tab has signed in meanwhile.
      const own = wish && !(field && storedToken()) && panel.querySelector(wish);
      const control = (wish && invite.querySelector(wish)) || own;
      panel.onsubmit = panel.onclick = null;
      if (control) control.requestSubmit ? control.requestSubmit() : control.click();
      panel.remove();
      return true;
    };

    const wishFor = (selector) => {
      wish = selector;
      isComposing = false;
      first.remember({ wish });
      field?.blur();
      panel.className = "wished";
      handOver();
    };

    panel.onsubmit = (event) => {
      event.preventDefault();
      event.stopPropagation();
      field.value = field.value.trim();
      if (field.reportValidity()) wishFor("[data-submit=join]");
    };
    panel.onclick = (event) => {
      const action = event.target.closest("[data-action]")?.dataset.action;
      event.stopPropagation();
      if (action) wishFor(`[data-action=${action}]`);
    };
    if (field) {
      field.value = history.state?.nickname ?? "";
      field.oninput = () => first.remember({ nickname: field.value });
      field.addEventListener("compositionstart", () => (isComposing = true));
      field.addEventListener("compositionend", () => {
        isComposing = false;
        // The field has its last letters only after this event.
        setTimeout(handOver);
      });
    }
    if (history.state?.wish) wishFor(history.state.wish);
    addEventListener("hashchange", () => location.hash === hash || panel.remove());
    addEventListener("scroll", notePlace);
    document.addEventListener("visibilitychange", handOver);
    first.whenDrawn(handOver);
  };

  const show = async (main, isShown, room) => {
    first.wait(main);
    const [state, texts] = await Promise.all([roomState(room), first.file(caro.language)]);
    if (!state || !texts || !isShown()) return;
    const { cards, clocks, terms, openings, anonymous, unknown, rule } = texts.invitation;
    main.hidden = false;
    const { size, clock, rated, opening } = state.settings ?? {};
    const wording = terms[`${rated} ${opening}`];
    // A later release may have an opening that this one does not know.
    if (!state.may?.join || !wording) {
      main.innerHTML = state.error === "no_such_room" ? unknown : texts.play.loading + rule;
      return;
    }
    offer(cards[`${!state.me} ${rated}`] + rule, {
      name: `\u2068${state.seats[0].user.name ?? anonymous}\u2069`,
      terms: first.format(wording, { size, clock: clockText(clocks, clock) }),
      opening: openings[opening] ?? "",
    });
    if (!openings[opening]) document.querySelector("#first-invitation .opening").remove();
    if (!clock?.days) document.querySelector("#first-invitation .advice")?.remove();
  };

  // Messengers put tracking queries at the very end of a link.
  first.screens.push({ address: /^#\/room\/([\w-]+)(?:[?&]|$)/, show });
}
