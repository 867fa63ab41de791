// Taking a scene away: links, files and pictures.

import { button, el, menu } from "../dom.js";
import { pictureOf, videoOf } from "../plane/slides.js";
import { openDialog } from "./dialog.js";
import { save, saveText } from "./saving.js";

/**
 * `study` gives the open tab's results so far, and `sentence` the words of the frame shown.
 * @typedef {Uses<"root" | "element" | "host" | "store" | "player" | "palette" | "notices" | "ask" | "request" | "drawing" | "isFresh">
 *   & {study: () => Progress | undefined, sentence: () => string}} ShareUses
 */

const TOO_LARGE = "This scene is too large for a link. Its scene file holds all of it.";

/** @param {ShareUses} uses */
export function shareMenu(uses) {
  const chooser = el("input", { type: "file", accept: ".json", hidden: true });
  /** @type {(act: () => unknown) => () => Promise<void>} */
  const attempt = (act) => async () => {
    element.open = false;
    try {
      await act();
    } catch (error) {
      uses.notices.say(/** @type {Error} */ (error).message, 0);
    }
  };
  /** @type {(title: string, items: Record<string, () => unknown>) => HTMLElement} */
  const section = (title, items) => {
    const buttons = Object.entries(items).map(([label, act]) => button(label, attempt(act)));
    return el("div", { class: "section" }, el("b", {}, title), ...buttons);
  };
  chooser.addEventListener(
    "change",
    attempt(() => openSceneFile(uses, chooser)),
  );
  const element = menu(
    "Share",
    section("This scene", {
      ...(uses.host.linkTo && {
        "Copy link": () => copyLink(uses),
        "QR code for the room": () => showCode(uses),
        "Embed in a course page": () => showEmbedding(uses),
      }),
      "Save scene file": () => download(uses, "scene"),
      "Open scene file": () => chooser.click(),
    }),
    section("Numbers", {
      "Points (CSV)": () => download(uses, "points"),
      "Trace of the run (CSV)": () => download(uses, "trace"),
      "Model (JSON)": () => download(uses, "model"),
      "Python code": async () => showText(uses, "Python code", (await exported(uses, "code")).text),
      "Table as LaTeX": () => copyTable(uses, "latex", "LaTeX"),
      "Table as Markdown": () => copyTable(uses, "markdown", "Markdown"),
    }),
    section("For slides and paper", {
      "Figure (SVG)": () => showFigure(uses),
      "Picture (PNG)": async () =>
        save(await pictureOf(uses.drawing(), uses.palette), "marginlab.png"),
      "Video of the run": async () => {
        const video = await videoOf(uses);
        save(video, `marginlab.${video.type.includes("mp4") ? "mp4" : "webm"}`);
      },
      "Offline page (HTML)": () => download(uses, "replay"),
    }),
    chooser,
  );
  return element;
}

/** @param {ShareUses} uses @param {string} what @returns {Promise<{name: string, type: string, text: string}>} */
function exported({ ask, request, study }, what, options = {}) {
  return ask("export", {
    ...request(),
    ...options,
    what,
    study: what === "replay" ? study() : undefined,
  });
}

/** @param {ShareUses} uses @param {string} what @param {string} title */
async function copyTable(uses, what, title) {
  await copy(uses, title, (await exported(uses, what)).text, `The table is copied as ${title}.`);
}

/** @param {ShareUses} uses @param {string} title @param {string} text @param {string} notice */
async function copy(uses, title, text, notice) {
  try {
    await navigator.clipboard.writeText(text);
    uses.notices.say(notice);
  } catch {
    showText(uses, title, text); // browsers keep the clipboard from plain http pages
  }
}

/** A preview, with what the figure is to have. @param {ShareUses} uses */
async function showFigure(uses) {
  const options = { model: true, numbers: uses.store.rows.length <= 12 };
  const [image, problem] = [el("img", { class: "preview", alt: "The figure" }), el("p")];
  let latest = exported(uses, "figure", options);
  const draw = async () => {
    const asked = latest;
    const { text } = await asked;
    if (asked === latest) image.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  };
  /** @type {(name: keyof typeof options, label: string) => HTMLElement} */
  const choice = (name, label) => {
    const onchange = () => {
      options[name] = box.checked;
      latest = exported(uses, "figure", options);
      draw().catch((error) => (problem.textContent = error.message));
    };
    const box = el("input", { type: "checkbox", checked: options[name], onchange });
    return el("div", { class: "control" }, el("label", {}, box, label));
  };
  const keep = button("Save", async () => saveText(await latest));
  await draw();
  const choices = [choice("model", "With the model"), choice("numbers", "Number the points"), keep];
  openDialog(
    uses.root,
    "Figure (SVG)",
    el("div", { class: "controls" }, ...choices),
    problem,
    image,
  );
}

/** @param {ShareUses} uses @param {string} what */
async function download(uses, what) {
  saveText(await exported(uses, what));
}

/** The scene's address; if it is too large for one, offers its file. @param {ShareUses} uses */
async function address(uses) {
  const { link } =
    uses.isFresh() && uses.player.picture
      ? uses.player.picture
      : await uses.ask("still", uses.request());
  if (link) return uses.host.linkTo?.(uses.store.withStep(link));
  const offer = button("Save scene file", () => download(uses, "scene"));
  openDialog(uses.root, "Too large for a link", el("p", {}, TOO_LARGE), offer);
}

/** @param {ShareUses} uses */
async function copyLink(uses) {
  const link = await address(uses);
  const notice = "The link is copied. It holds the points, the settings and the step.";
  if (link) await copy(uses, "Link", link, notice);
}

/** @param {ShareUses} uses */
async function showEmbedding(uses) {
  const link = await address(uses);
  if (!link) return;
  const frame = el("iframe", {
    src: `${link}&embed=true`,
    title: "Marginlab",
    width: "100%",
    height: 720,
  });
  showText(uses, "Embed in a course page", frame.outerHTML);
}

/** @param {ShareUses} uses */
async function showCode(uses) {
  const link = await address(uses);
  if (!link) return;
  const { image, caption } = await uses.ask("qr", { link, room: uses.host.room ?? "" });
  const code = image
    ? [el("img", { class: "qr", src: image, alt: "QR code of this scene's link" })]
    : [];
  openDialog(uses.root, "Open this scene on a phone", ...code, el("p", {}, caption));
}

/** @param {ShareUses} uses @param {string} title @param {string} text */
function showText(uses, title, text) {
  const rows = Math.min(24, text.split("\n").length + 4);
  const area = el(
    "textarea",
    { readonly: true, rows, "aria-label": title, onfocus: () => area.select() },
    text,
  );
  openDialog(uses.root, title, area);
  area.focus();
  area.scrollTop = 0;
}

/** @param {ShareUses} uses @param {HTMLInputElement} chooser */
async function openSceneFile(uses, chooser) {
  const text = await chooser.files?.[0]?.text();
  chooser.value = "";
  const { page, scene } = await uses.ask("open", { text });
  uses.store.replace(scene, page);
  if (page !== uses.store.page) uses.host.goTo?.(page);
}
