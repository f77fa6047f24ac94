import pytest

# As on iOS, where a call interrupts sound, and it cannot resume until the call is over.
INTERRUPTIBLE = """window.notes = 0;
window.AudioContext = class extends AudioContext {
    constructor() { super(); window.audio = this; }
    get state() { return this.stopped ?? super.state; }
    async resume() {
        this.tries += 1;
        if (this.inCall) throw new DOMException("In a call", "InvalidStateError");
        await super.resume();
        this.stopped = null;
    }
    createOscillator() { notes += 1; return super.createOscillator(); }
};"""
# Turning sound on plays a note a moment later. By then, the tap can no longer be what resumes it.
NOTE_WHILE_INTERRUPTED = """(inCall) => {
    document.querySelector("[data-action=sound][value=on]").click();
    Object.assign(audio, { stopped: "interrupted", tries: 0, inCall });
}"""


@pytest.mark.no_engine
def test_sound_resumes_by_itself_or_on_a_tap_and_does_not_pile_up(site, visit):
    player = visit(script=INTERRUPTIBLE)
    page = player.page
    player.press("settings")
    player.control("sound", "on").wait_for()
    page.wait_for_function("() => window.audio?.state === 'running'")
    page.evaluate(NOTE_WHILE_INTERRUPTED, True)
    page.wait_for_function("() => audio.tries")

    for state in ("interrupted", "suspended"):
        page.evaluate("(stopped) => { Object.assign(audio, { stopped, inCall: false }); }", state)
        page.click("#dialog-title")
        page.wait_for_function("() => audio.state === 'running'")
    assert page.evaluate("notes") == 0

    page.evaluate(NOTE_WHILE_INTERRUPTED, False)
    page.wait_for_function("() => notes === 1 && audio.state === 'running'")
