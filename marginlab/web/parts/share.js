// Taking a scene away: links, files and pictures.

import { button, el, menu } from "../dom.js";
import { pictureOf, videoOf } from "../plane/slides.js";
import { addressOf } from "../state/address.js";
import { answerTo } from "../state/api.js";
import { openDialog } from "./help.js";

/** @typedef {import("../stage.js").Stage} Stage */

const TOO_LARGE = "This scene is too large for a link. Its scene file holds all of it.";

/** @param {Stage} stage */
export function shareMenu(stage) {
  const chooser = el("input", { type: "file", accept: ".json", hidden: true });
  /** @type {(act: () => unknown) => () => Promise<void>} */
  const attempt = (act) => async () => {
    element.open = false;
    const working = setTimeout(() => stage.root.classList.add("slow"), 400);
    try {
      await act();
    } catch (error) {
      stage.notices.say(/** @type {Error} */ (error).message, 0);
    }
    clearTimeout(working);
    stage.root.classList.remove("slow");
  };
  /** @type {(title: string, items: Record<string, () => unknown>) => HTMLElement} */
  const section = (title, items) => {
    const buttons = Object.entries(items).map(([label, act]) => button(label, attempt(act)));
    return el("div", { class: "section" }, el("b", {}, title), ...buttons);
  };
  chooser.addEventListener(
    "change",
    attempt(() => openSceneFile(stage, chooser)),
  );
  const element = menu(
    "Share",
    section("This scene", {
      "Copy link": () => copyLink(stage),
      "QR code for the room": () => showCode(stage),
      "Embed in a course page": () => showEmbedding(stage),
      "Save scene file": () => download(stage, "scene"),
      "Open scene file": () => chooser.click(),
    }),
    section("Numbers", {
      "Points (CSV)": () => download(stage, "points"),
      "Trace of the run (CSV)": () => download(stage, "trace"),
      "Model (JSON)": () => download(stage, "model"),
      "Python code": async () =>
        showText(stage, "Python code", (await exported(stage, "code")).text),
    }),
    section("For slides", {
      "Picture (PNG)": async () => save(await pictureOf(stage), "marginlab.png"),
      "Video of the run": async () => {
        const video = await videoOf(stage);
        save(video, `marginlab.${video.type.includes("mp4") ? "mp4" : "webm"}`);
      },
      "Offline page (HTML)": () => download(stage, "replay"),
    }),
    chooser,
  );
  return element;
}

/** @param {Stage} stage @param {string} job @param {object} more @returns {Promise<any>} */
function ask({ config, request }, job, more) {
  return answerTo(`${config.api}/${job}`, { ...request, ...more });
}

/** @param {Stage} stage @param {string} what @returns {Promise<{name: string, type: string, text: string}>} */
function exported(stage, what) {
  return ask(stage, "export", { what, study: what === "replay" ? stage.panel.study : undefined });
}

/** @param {Stage} stage @param {string} what */
async function download(stage, what) {
  const { name, type, text } = await exported(stage, what);
  save(new Blob([text], { type }), name);
}

/** @param {Blob} blob @param {string} name */
function save(blob, name) {
  const href = URL.createObjectURL(blob);
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The scene's address; if it is too large for one, offers its file. @param {Stage} stage */
async function address(stage) {
  const { link } =
    stage.fresh && stage.player.picture ? stage.player.picture : await ask(stage, "still", {});
  if (link) return addressOf(link, stage.store.scene);
  const offer = button("Save scene file", () => download(stage, "scene"));
  openDialog(stage.root, "Too large for a link", el("p", {}, TOO_LARGE), offer);
}

/** @param {Stage} stage */
async function copyLink(stage) {
  const link = await address(stage);
  if (!link) return;
  try {
    await navigator.clipboard.writeText(link);
    stage.notices.say("The link is copied. It holds the points, the settings and the step.");
  } catch {
    showText(stage, "Link", link); // browsers keep the clipboard from plain http pages
  }
}

/** @param {Stage} stage */
async function showEmbedding(stage) {
  const link = await address(stage);
  if (!link) return;
  const frame = el("iframe", {
    src: `${link}&embed=true`,
    title: "Marginlab",
    width: "100%",
    height: 720,
  });
  showText(stage, "Embed in a course page", frame.outerHTML);
}

/** @param {Stage} stage */
async function showCode(stage) {
  const link = await address(stage);
  if (!link) return;
  const { image, caption } = await ask(stage, "qr", { link, room: stage.config.room });
  const code = image
    ? [el("img", { class: "qr", src: image, alt: "QR code of this scene's link" })]
    : [];
  openDialog(stage.root, "Open this scene on a phone", ...code, el("p", {}, caption));
}

/** @param {Stage} stage @param {string} title @param {string} text */
function showText(stage, title, text) {
  const rows = Math.min(24, text.split("\n").length + 4);
  const area = el(
    "textarea",
    { readonly: true, rows, "aria-label": title, onfocus: () => area.select() },
    text,
  );
  openDialog(stage.root, title, area);
  area.focus();
  area.scrollTop = 0;
}

/** @param {Stage} stage @param {HTMLInputElement} chooser */
async function openSceneFile(stage, chooser) {
  const text = await chooser.files?.[0]?.text();
  chooser.value = "";
  const { page, scene } = await ask(stage, "open", { scene: {}, text });
  stage.store.replace(scene, page);
  if (page !== stage.config.page) stage.tellHost("page", page);
}
