// What the stage expects of a host's transport, which carries a request to marginlab/service/.

/** The lab can't be reached, or is busy: the same request may work later. */
export class TryLater extends Error {
  /** @param {boolean} busy */
  constructor(busy) {
    super(busy ? "The server is busy. Try again in a moment." : "The server can't be reached.");
    this.busy = busy;
  }
}

/**
 * Sends a job whose answer has one part, and returns that without waiting for the rest to close.
 * @param {Transport} transport @param {string} job @param {object} request @param {Sending} [how]
 * @returns {Promise<any>}
 */
export function answerTo(transport, job, request, how) {
  return new Promise((resolve, reject) => {
    // At once, as a host may take a moment to stop the work.
    how?.signal?.addEventListener("abort", () => reject(how.signal?.reason));
    transport(job, request, resolve, how).then(() => reject(new TryLater(false)), reject);
  });
}
