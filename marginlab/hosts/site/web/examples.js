// The answers of ../pyodide/examples.py, which stand in for Python while it loads.

import { download } from "./archives.js";

/** @typedef {{jobs: string[], request: object, answer: any}} Prepared */

export class Examples {
  /** @type {Promise<Prepared[]>} */ #answers = Promise.resolve([]);

  /** Without them, the page waits for Python. @param {string} page */
  load(page) {
    this.#answers = download(`example-${page}`)
      .then(async (archive) => JSON.parse(await archive.text()))
      .catch(() => []);
  }

  /** @param {string} job @param {{scene?: Scene}} request */
  async answerTo(job, request) {
    const answers = (await this.#answers).filter(({ jobs }) => jobs.includes(job));
    const step = request.scene?.step;
    const scene = request.scene && { ...request.scene, step: undefined };
    const asked = spelled({ ...request, scene, viewport: undefined });
    const answer = answers.find((prepared) => spelled(prepared.request) === asked)?.answer;
    if (!answer?.frames || step === undefined) return answer;
    // A run has all its steps, so it also serves where the player was left at one of them.
    const at = answer.frames.findIndex((/** @type {Frame} */ frame) => frame.t === step);
    return at < 0 ? undefined : { ...answer, at };
  }
}

/** As JSON that doesn't depend on the order of an object's members. @param {object} request */
function spelled(request) {
  return JSON.stringify(request, (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
}
