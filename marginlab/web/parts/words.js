// The words beside the plane, as Python composed them for the frame shown.

import { el, setAttribute } from "../dom.js";

/** @param {Player} player @param {Supplies["write"]} write */
export function words(player, write) {
  const says = el("p", { class: "says", "data-part": "says", "aria-atomic": "true" });
  const [formula, facts, legend] = ["formula", "facts", "legend"].map((name) =>
    el("div", { class: name, "data-part": name }),
  );
  const task = el("div", { class: "task", role: "status" });

  function update() {
    const { frame, picture } = player;
    // A screen reader hears each step that is taken by hand, and where a run comes to rest.
    setAttribute(says, "aria-live", player.playing && player.speed > 0.5 ? "off" : "polite");
    write(says, frame?.says ?? "");
    write(formula, frame?.formula ?? "");
    write(facts, frame?.facts ?? "");
    write(task, picture?.task?.html ?? "");
    write(legend, picture?.legend ?? "");
  }
  return { says, formula, facts, legend, task, update };
}
