// A study shares the kernel with the clicks, so it goes on only while no click is likely.

const PAUSE_MS = 600;

/**
 * Gives a function that waits until no lab's plane or controls have been in use for a moment.
 * @param {AbortSignal} signal
 */
export function watchPauses(signal) {
  let usedAt = -PAUSE_MS;
  const note = (/** @type {Event} */ event) => {
    const [target] = event.composedPath();
    if (target instanceof Element && target.closest(".marginlab :is(.plane, .controls)"))
      usedAt = performance.now();
  };
  for (const type of ["pointermove", "pointerdown", "keydown"])
    addEventListener(type, note, { capture: true, passive: true, signal });
  const left = () => usedAt + PAUSE_MS - performance.now();
  return async () => {
    while (left() > 0) await new Promise((resolve) => setTimeout(resolve, left()));
  };
}
