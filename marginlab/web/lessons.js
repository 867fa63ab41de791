// The list of lessons, or a lesson above its stage. marginlab/lessons/flow.py decides each turn; this
// draws it, and keeps the student's answers and work in the browser.

import { button, el, setHidden, setText } from "./dom.js";
import { withFormulas } from "./mathematics.js";
import { icon } from "./parts/icons.js";
import { lessonList } from "./parts/lesson-list.js";
import { saveText } from "./parts/saving.js";
import { Working } from "./parts/working.js";
import { Store } from "./state/store.js";
import { TryLater } from "./state/transport.js";

const RETRY_MS = 700;
// These go from step to step, and into the address.
const PRESENTING = ["present", "present_tab"];

export class Lessons {
  #lab;
  #host;
  #records;
  /** The step that is shown, unless the list is. @type {Turn | undefined} */ #turn;
  /** @type {Turn | LessonList | undefined} */ #latest;
  /** @type {string | undefined} */ #notation;
  /** @type {Scene} */ #presenting;
  #solved = false;
  /** Each action waits for the turn that the one before it brings. */ #queue = Promise.resolve();
  #menu = el("select", {
    "aria-label": "Lesson",
    onchange: () => this.#act({ go: this.#menu.value }),
  });
  #chooser = el("input", {
    type: "file",
    accept: ".toml",
    hidden: true,
    onchange: () => this.#open(),
  });
  #reopen = button("Open your own", () => this.#chooser.click());
  #previous = button("Previous", () => this.#act({ move: -1 }), icon("back"));
  #next = button("Next", () => this.#act({ move: 1 }));
  #count = el("span", { class: "place" });
  #problem = el("p", { class: "problem", role: "alert", hidden: true });
  #question = el("p", { class: "question" });
  #explanation = el("p", { class: "explanation", role: "status" });
  #buttons = el("div", { class: "choices" });
  #number = el("input", {
    type: "text",
    "aria-label": "Your answer",
    autocomplete: "off",
    maxlength: 100,
    placeholder: "such as 2.5 or 1/3",
  });
  #navigation = el(
    "nav",
    { "aria-label": "Lessons" },
    button("All lessons", () => this.#act({ list: true }), icon("list")),
    ...[this.#menu, this.#previous, this.#next, this.#count, this.#reopen],
  );
  #response = el("div", { class: "response" }, this.#explanation, this.#buttons);
  #element = el("div", { class: "lesson" }, this.#chooser, this.#problem);
  #working = new Working();

  /**
   * @param {import("./lab.js").Lab} lab @param {Host} host
   * @param {import("./state/records.js").Records} records
   * @param {Record<string, string>} link the query that was opened
   */
  constructor(lab, host, records, link) {
    this.#lab = lab;
    this.#host = host;
    this.#records = records;
    lab.root.classList.add("in-lesson");
    lab.root.append(this.#element, this.#working.element);
    this.#notation = link.notation?.toLowerCase() ?? lab.notation;
    const asked = PRESENTING.filter((name) => /^(1|true|)$/i.test(link[name] ?? "0"));
    this.#presenting = Object.fromEntries(asked.map((name) => [name, true]));
    this.#act({ link });
  }

  async #open() {
    const chooser = this.#chooser;
    // Enough of a file that is too large for Python to see that it is.
    const start = chooser.files?.[0]?.slice(0, (this.#latest?.most_bytes ?? 0) + 1);
    const bytes = new Uint8Array((await start?.arrayBuffer()) ?? []);
    chooser.value = ""; // so that the same file can be chosen again, once it is edited
    if (start) this.#act({ file: [...bytes], list: !this.#turn });
  }

  /** @param {object} action @param {string} [job] @param {(answer: any) => void} [take] */
  #act(action, job = "lesson", take = (turn) => this.#show(turn)) {
    this.#queue = this.#queue.then(async () => {
      while (this.#lab.root.isConnected) {
        const [answers, firsts, done] = ["answers", "firsts", "done"].map(
          (name) => this.#records.get(name) ?? {},
        );
        const place = this.#latest?.place ?? this.#records.get("place");
        const state = {
          place,
          answers,
          firsts,
          done,
          solved: this.#solved,
          notation: this.#notation,
        };
        try {
          return take(
            await this.#working.answerTo(this.#host.transport, job, { ...state, ...action }),
          );
        } catch (error) {
          if (!(error instanceof TryLater && error.busy))
            this.#warn(/** @type {Error} */ (error).message);
          if (!(error instanceof TryLater)) return;
          await new Promise((resolve) => setTimeout(resolve, RETRY_MS * (1 + Math.random())));
        }
      }
    });
  }

  /** @param {string} problem */
  #warn(problem) {
    setHidden(this.#problem, !problem);
    setText(this.#problem, problem);
  }

  /** @param {string} name of a record that has an entry for each step @param {string} key @param {unknown} value */
  #note(name, key, value) {
    this.#records.set(name, { ...this.#records.get(name), [key]: value });
  }

  /** @param {Turn | LessonList} turn */
  #show(turn) {
    if (!this.#lab.root.isConnected) return;
    this.#latest = turn;
    this.#warn(turn.problem);
    if ("list" in turn) this.#showList(turn);
    else this.#showStep(turn);
    this.#showQuery();
  }

  #showQuery() {
    const names = Object.keys(this.#presenting).filter((name) => this.#presenting[name]);
    const parts = [this.#turn?.query, ...names.map((name) => `${name}=1`)];
    this.#host.showQuery?.(parts.filter(Boolean).join("&"));
  }

  /** @param {LessonList} turn */
  #showList({ list, tasks }) {
    const records = this.#records;
    this.#turn = undefined;
    this.#lab.clear();
    /** @param {string} name */
    const handIn = (name) => {
      records.set("name", name);
      const scenes = tasks.map((key) => [
        key,
        records.get(`solved ${key}`) ?? records.get(`work ${key}`),
      ]);
      this.#act({ name, work: Object.fromEntries(scenes) }, "hand_in", (file) => {
        this.#warn("");
        saveText(file);
      });
    };
    const actions = { go: this.#act.bind(this), openOwn: () => this.#chooser.click(), handIn };
    this.#response.remove();
    this.#element.replaceChildren(
      this.#chooser,
      lessonList(list, actions, records.get("name") ?? ""),
      this.#problem,
    );
  }

  /** @param {Turn} turn */
  #showStep(turn) {
    const [before, records, { key, answer }] = [this.#turn, this.#records, turn];
    this.#turn = turn;
    records.set("place", turn.place);
    this.#note("answers", key, answer);
    if (answer !== undefined && !records.get("firsts")?.[key] && !records.get("done")?.[key])
      this.#note("firsts", key, { answer, notation: this.#notation });
    if (!before)
      this.#element.replaceChildren(this.#chooser, this.#navigation, this.#problem, this.#question);

    const titles = Object.entries(turn.lessons).map(([value, title]) =>
      el("option", { value }, title),
    );
    this.#menu.replaceChildren(...titles);
    this.#menu.value = turn.place.lesson;
    [this.#previous.disabled, this.#next.disabled] = [turn.is_first, turn.is_last];
    setHidden(this.#reopen, turn.place.lesson !== "own");
    setText(this.#count, turn.count);
    this.#question.replaceChildren(...withFormulas(turn.prompt, turn.formulas));
    const focused = this.#buttons.contains(document.activeElement);
    if (before?.key !== key || turn.restart) this.#number.value = "";
    this.#showButtons(turn);
    if (focused) (turn.asks_number ? this.#number : this.#next).focus();

    if (turn.restart) records.set(`work ${key}`, undefined);
    const same = before?.key === key && before.answer === answer && before.query === turn.query;
    if (!same || turn.restart) this.#showStage(turn);
  }

  /** @param {Turn} turn */
  #showButtons({ key, buttons, formulas, asks_number, refusal }) {
    const parts = buttons.map(({ label, action, is_choice }) => {
      const element = button("", () => this.#act({ about: key, ...action }));
      element.append(el("span", {}, ...withFormulas(label, formulas)));
      return Object.assign(element, { className: is_choice ? "" : "quiet" });
    });
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      this.#act({ about: key, answer: this.#number.value });
    };
    const submit = el("button", { type: "submit" }, "Answer");
    const form = asks_number ? [el("form", { onsubmit }, this.#number, submit)] : [];
    this.#buttons.replaceChildren(...form, ...parts);
    if (refusal) this.#buttons.append(el("span", { class: "refusal", role: "alert" }, refusal));
  }

  /** @param {Turn} turn */
  #showStage({ stage: config, key, explanation }) {
    const records = this.#records;
    const work = config.task && `work ${key}`;
    const scene = (work && records.get(work)) ?? config.scene;
    const { present, present_tab, notation } = config.scene;
    const store = new Store(config, {
      ...scene,
      present,
      present_tab,
      notation,
      ...this.#presenting,
    });
    const keep = () => work && records.set(work, store.scene);
    store.addEventListener("step", keep);
    store.addEventListener("change", () => {
      keep();
      const now = Object.fromEntries(PRESENTING.map((name) => [name, store.scene[name]]));
      if (PRESENTING.every((name) => now[name] === this.#presenting[name])) return;
      this.#presenting = now;
      this.#showQuery();
    });
    this.#solved = false;
    this.#explain(explanation);
    // A task's explanation comes and goes during a drag, so it stands where it can't push the plane.
    if (!work) this.#element.append(this.#response);
    this.#lab.show(config, store, {
      beside: work ? this.#response : undefined,
      turnPage: (direction) => this.#act({ click: direction }),
      onNotation: () => {
        this.#notation = store.scene.notation;
        this.#act({});
      },
      onPicture: ({ task }) => {
        this.#solved = Boolean(task?.solved);
        if (task) this.#explain(task.explanation);
        if (!task?.solved || records.get("done")?.[key]) return;
        this.#note("done", key, true);
        records.set(`solved ${key}`, store.scene);
      },
    });
  }

  /** @param {Explanation} [explanation] */
  #explain(explanation) {
    const rich = (/** @type {string} */ text) => withFormulas(text, this.#turn?.formulas ?? {});
    const parts = explanation
      ? [el("b", {}, ...rich(explanation.lead)), " ", ...rich(explanation.text)]
      : [];
    const next = el("p", {}, ...parts);
    if (next.textContent !== this.#explanation.textContent)
      this.#explanation.replaceChildren(...parts);
  }
}
