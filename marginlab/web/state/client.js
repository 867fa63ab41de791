// Decides what to ask the server, and when.
//
//   still  the picture at one step: asked at once on every change, one at a time, latest wins
//   run    every frame of the picture: asked when the player or a preview needs it, or the user rests
//   study  the slow charts of the open tab: asked when the user rests, and shown as they come
//
// benchmarks/student.py follows the same policy.

import { answerTo, TryLater } from "./transport.js";

const REST_MS = 250;
const LONGEST_REST_MS = 8000;
const RETRY_MS = 300;
// An outdated request that has run this long gives way to the newest one.
const OUTDATED_MS = 1500;
// After a picture that took this long, its run is not asked for on a guess.
const COSTLY_MS = 10_000;

/**
 * @typedef {object} Listener
 * @property {() => {revision: number, body: object}} request
 * @property {(picture: Picture, revision: number) => void} onPicture
 * @property {(state: string, progress?: Progress, problem?: string) => void} onStudy
 * @property {(headway: Headway) => void} onStudyHeadway
 * @property {(problem: string) => void} onProblem an empty text says that it is over
 * @property {(cancel: () => void) => Wait} onWait the user waits for a request from now on
 * @property {() => void} onCancel
 */

export class Client {
  /** @type {{control: AbortController, since: number} | undefined} */ #current;
  /** @type {{control: AbortController, wait?: Wait} | undefined} */ #run;
  /** For the picture. It lasts through requests that give way to newer ones. @type {Wait | undefined} */ #wait;
  /** @type {{key: string, control: AbortController} | undefined} */ #study;
  /** @type {Picture | undefined} */ #picture;
  /** @type {Record<string, number>} */ #timers = {};
  #outdated = false;
  #runWanted = false;
  #closed = false;
  #costly = false;
  #cancelled = false;
  // Grows while the server says it is busy, so that a full classroom asks for less.
  #rest = REST_MS;

  /** @param {Transport} transport @param {Listener} listener */
  constructor(transport, listener) {
    this.transport = transport;
    this.listener = listener;
  }

  /** The scene has changed. @param {string} [job] */
  refresh(job = "still") {
    this.#dropRun();
    this.#cancelled = false;
    const current = this.#current;
    this.#outdated = Boolean(current);
    if (!current) return void this.#askForPicture(job);
    const left = Math.max(REST_MS, current.since + OUTDATED_MS - performance.now());
    this.#later("outdated", left, () => current.control.abort());
  }

  /** The player needs every frame. @param {boolean} [surely] and not only perhaps */
  needRun(surely = true) {
    if (this.#cancelled && !surely) return;
    this.#cancelled = false;
    this.#runWanted = true;
    if (this.#run) this.#run.wait ??= this.#beginWait();
    this.#askForRun();
  }

  async startStudy() {
    const key = this.#picture?.study;
    if (!key) return;
    this.#study?.control.abort();
    const { control } = (this.#study = { key, control: new AbortController() });
    const { onStudy, onStudyHeadway, request } = this.listener;
    onStudy("running");
    try {
      const { signal } = control;
      await this.transport(
        "study",
        request().body,
        (part) => signal.aborted || onStudy("running", part),
        { signal, onHeadway: (headway) => signal.aborted || onStudyHeadway(headway) },
      );
      if (signal.aborted) return;
      onStudy("done");
      this.#hasten();
    } catch (error) {
      if (control.signal.aborted) return;
      if (error instanceof TryLater) this.#study = undefined;
      this.#failedAtRest(error, (problem) => onStudy("failed", undefined, problem));
    }
  }

  cancelStudy() {
    // One that is still waiting must not start after all.
    this.#study ??= { key: this.#picture?.study ?? "", control: new AbortController() };
    this.#study.control.abort();
    this.listener.onStudy("cancelled");
  }

  close() {
    this.#closed = true;
    for (const control of [this.#current?.control, this.#run?.control, this.#study?.control])
      control?.abort();
    Object.values(this.#timers).forEach(clearTimeout);
  }

  #beginWait() {
    return this.listener.onWait(() => {
      this.#dropRun();
      this.#cancelled = true;
      this.#outdated = false;
      this.#current?.control.abort();
      this.listener.onCancel();
    });
  }

  #dropRun() {
    this.#run?.control.abort();
    this.#run?.wait?.end();
    this.#run = undefined;
    this.#runWanted = false;
    clearTimeout(this.#timers.rest);
    clearTimeout(this.#timers.run);
  }

  /** @param {string} job */
  async #askForPicture(job) {
    const control = new AbortController();
    const { since } = (this.#current = { control, since: performance.now() });
    const { onHeadway, end } = (this.#wait ??= this.#beginWait());
    const { revision, body } = this.listener.request();
    /** @type {Picture | undefined} */
    let picture;
    try {
      picture = await answerTo(this.transport, job, body, { signal: control.signal, onHeadway });
      this.listener.onProblem("");
    } catch (error) {
      if (error instanceof TryLater) {
        if (!error.busy) this.listener.onProblem(LOST);
        this.#later("rest", soon(), () => this.refresh(job));
      } else if (!control.signal.aborted) {
        this.listener.onProblem(/** @type {Error} */ (error).message);
      }
    }
    if (this.#closed) return;
    this.#current = undefined;
    this.#costly = performance.now() - since > COSTLY_MS;
    clearTimeout(this.#timers.outdated);
    if (picture || !this.#outdated) {
      end();
      this.#wait = undefined;
    }
    // The server works on the next picture while this one is painted.
    if (this.#outdated) this.refresh();
    if (picture) this.#show(picture, revision);
    if (!picture || this.#current) return;
    if (this.#runWanted) this.#askForRun();
    this.#later("rest", this.#rest, () => this.#atRest());
  }

  async #askForRun() {
    if (this.#current || this.#run || this.#picture?.whole !== false) return;
    // A run that nobody has asked for yet is only for a server with time to spare.
    const spare = !this.#runWanted;
    if (spare && this.#costly) return;
    const control = new AbortController();
    const run = (this.#run = { control, wait: spare ? undefined : this.#beginWait() });
    const { signal } = control;
    const { revision, body } = this.listener.request();
    /** @param {Headway} headway */
    const onHeadway = (headway) => run.wait?.onHeadway(headway);
    try {
      const picture = await answerTo(this.transport, "run", body, { signal, spare, onHeadway });
      if (signal.aborted) return;
      this.#show(picture, revision);
      this.#hasten();
    } catch (error) {
      if (signal.aborted) return;
      if (this.#runWanted && error instanceof TryLater && error.busy)
        this.#later("run", spare ? 0 : soon(), () => this.#askForRun());
      else this.#failedAtRest(error, this.listener.onProblem);
    }
    run.wait?.end();
    if (this.#run === run) this.#run = undefined;
  }

  /** @param {Picture} picture @param {number} revision */
  #show(picture, revision) {
    this.#picture = picture;
    this.listener.onPicture(picture, revision);
    if (this.#study && this.#study.key === picture.study) return;
    this.#study?.control.abort();
    this.#study = undefined;
    this.listener.onStudy(picture.study ? "waiting" : "none");
  }

  #atRest() {
    if (!this.#study) this.startStudy();
    this.#askForRun();
  }

  #hasten() {
    this.#rest = Math.max(REST_MS, this.#rest / 2);
  }

  /** @param {unknown} error @param {(problem: string) => void} report */
  #failedAtRest(error, report) {
    if (!(error instanceof TryLater)) return report(/** @type {Error} */ (error).message);
    if (!error.busy) return this.refresh();
    this.#rest = Math.min(LONGEST_REST_MS, this.#rest * 3);
    this.#later("rest", 2 * soon(), () => this.#atRest());
  }

  /** @param {string} name @param {number} delay @param {() => void} act */
  #later(name, delay, act) {
    clearTimeout(this.#timers[name]);
    this.#timers[name] = setTimeout(act, delay);
  }
}

// At random, so that a room that was refused together doesn't come back together.
const soon = () => RETRY_MS * (1 + Math.random());

const LOST = "The connection is lost. Your points are kept, and the model follows once it is back.";
