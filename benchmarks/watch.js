// Put into every page that the benchmarks open. Times run from an input event's own timestamp to
// the end of the frame that first shows its result, as they do for the baseline.

window.watch = {
  inputAt: 0,

  get stage() {
    return document.querySelector("[data-testid=stage]")?.dataset ?? {};
  },

  async whenShown(test) {
    do await new Promise(requestAnimationFrame);
    while (!test());
    // A message posted inside a frame's callback arrives once that frame has been rendered.
    const { port1, port2 } = new MessageChannel();
    await new Promise((done) => {
      port1.onmessage = done;
      port2.postMessage(0);
    });
    return performance.now();
  },

  /** For some time, the start of every frame and whether it shows another value of `read`. */
  async frames(seconds, read) {
    const seen = [];
    let last = read();
    const end = performance.now() + 1000 * seconds;
    while (performance.now() < end) {
      const at = await new Promise(requestAnimationFrame);
      const now = read();
      seen.push([at, now !== last]);
      last = now;
    }
    return seen;
  },

  /** A request through a host's transport, until its last part is parsed or it is refused. */
  async timed(transport, job, body) {
    const request = JSON.parse(body);
    const start = performance.now();
    let last = {};
    for (;;) {
      try {
        await transport(job, request, (part) => (last = part));
        return { ms: performance.now() - start, last: JSON.stringify(last) };
      } catch (error) {
        if (!error.busy) return { ms: 0, refusal: error.message };
      }
    }
  },
};

addEventListener("pointerdown", (event) => (window.watch.inputAt = event.timeStamp), true);
