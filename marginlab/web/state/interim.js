// What is shown between a provisional picture and its run. So that nothing blinks at a click, the
// run before lends its last frame for a moment, and its charts for as long as it takes.

const LENT_MS = 600;

export class Interim {
  /** @type {Picture | undefined} */ #lender;
  /** @type {Picture | undefined} */ #latest;
  #timer = 0;
  #isLate = false;
  #show;

  /** @param {(picture: Picture) => void} show is called when the frame goes back */
  constructor(show) {
    this.#show = show;
  }

  /** What to show for this picture. @param {Picture} picture @returns {Picture} */
  take(picture) {
    this.#latest = picture;
    if (!picture.provisional) {
      this.close();
      this.#isLate = false;
      this.#lender = picture.steps ? picture : undefined;
      return picture;
    }
    const lender = this.#lender;
    if (!lender) return picture;
    this.#timer ||= setTimeout(() => {
      this.#isLate = true;
      this.#show(this.take(this.#latest ?? picture));
    }, LENT_MS);
    const borrows = !picture.panel.length && (!this.#isLate || lender.tab === picture.tab);
    const panel = borrows ? lender.panel : picture.panel;
    if (this.#isLate) return { ...picture, panel, faded: borrows };
    return { ...picture, panel, frames: lender.frames.slice(-1), steps: lender.steps };
  }

  close() {
    clearTimeout(this.#timer);
    this.#timer = 0;
  }
}
