// With `--lag`, frames and the server's answers come late, so that a race in a test shows at once.

(() => {
  const delay = () => 150 * Math.random();
  const pause = () => new Promise((done) => setTimeout(done, delay()));

  // What was asked for first still comes first.
  function queue() {
    let last = Promise.resolve();
    return (action) => {
      last = Promise.all([last, pause()]);
      last.then(() => setTimeout(action));
    };
  }

  const [frame, frames] = [requestAnimationFrame, queue()];
  window.requestAnimationFrame = (draw) => frames(() => frame(draw));

  const request = fetch;
  window.fetch = (address, ...options) =>
    request(address, ...options).finally(() => String(address).includes("/api/") && pause());

  const messages = queue();
  for (const name of ["onmessage", "onclose"]) {
    const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, name);
    const handler = Symbol(name);
    Object.defineProperty(WebSocket.prototype, name, {
      get() {
        return this[handler];
      },
      set(handle) {
        this[handler] = handle;
        set.call(this, (event) => messages(() => this[handler]?.(event)));
      },
    });
  }
})();
