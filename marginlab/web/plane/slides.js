// The plane as a picture and as a video, painted by the stage's own code at a higher density.

import { el } from "../dom.js";
import { Plane, prepared } from "./plane.js";

/** @typedef {import("./plane.js").Drawing} Drawing */

const PICTURE_WIDTH = 2400;
const VIDEO_WIDTH = 1280;
const CAPTION_HEIGHT = 60;
const VIDEO_TYPES = ["video/mp4;codecs=avc1.640028", "video/webm"];

/** @param {Drawing} drawing @param {Palette} palette @returns {Promise<Blob>} */
export function pictureOf(drawing, palette) {
  const plane = new Plane(el("canvas"), palette);
  plane.paint(drawing, PICTURE_WIDTH / drawing.camera.width);
  return new Promise((resolve) =>
    plane.canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob))),
  );
}

/** Plays the run once and records it, with each step's sentence beneath. @param {Uses<"element" | "player" | "palette" | "notices" | "drawing"> & {sentence: () => string}} uses */
export async function videoOf({ element, player, palette, notices, drawing, sentence }) {
  const { width, height } = drawing().camera;
  const density = VIDEO_WIDTH / width;
  // Encoders want an even number of rows.
  const size = {
    width,
    height: (2 * Math.round(((height + CAPTION_HEIGHT) * density) / 2)) / density,
  };
  const [plane, canvas] = [new Plane(el("canvas"), palette), el("canvas")];
  const paintFrame = async () => {
    await new Promise(requestAnimationFrame);
    plane.paint(drawing(), density);
    const pen = prepared(canvas, size, density);
    pen.fillStyle = palette.color("card");
    pen.fillRect(0, 0, size.width, size.height);
    pen.drawImage(plane.canvas, 0, 0, width, height);
    Object.assign(pen, { fillStyle: palette.color("ink"), font: `17px ${palette.font}` });
    wrap(pen, sentence(), width - 24).forEach((line, i) =>
      pen.fillText(line, 12, height + 25 + 22 * i, width - 24),
    );
  };
  const hold = async (/** @type {number} */ ms) => {
    for (const end = performance.now() + ms; performance.now() < end;) await paintFrame();
  };

  notices.say("Recording the run. Pause to end the video early.", 0);
  player.seek(0);
  do await paintFrame();
  while (player.waiting);
  const mimeType = VIDEO_TYPES.find((type) => MediaRecorder.isTypeSupported(type));
  const recorder = new MediaRecorder(canvas.captureStream(30), {
    mimeType,
    videoBitsPerSecond: 5e6,
  });
  /** @type {Promise<Blob>} */
  const recorded = new Promise(
    (resolve) => (recorder.ondataavailable = ({ data }) => resolve(data)),
  );
  recorder.start();
  await hold(600);
  player.play();
  while (player.playing && element.isConnected) await paintFrame();
  await hold(1200);
  recorder.stop();
  notices.say("");
  return recorded;
}

/** Two lines; the second takes all that the first can't. @param {Pen} pen @param {string} text @param {number} width */
function wrap(pen, text, width) {
  const words = text.split(" ");
  const over = words.findIndex(
    (_, i) => pen.measureText(words.slice(0, i + 1).join(" ")).width > width,
  );
  return over < 0 ? [text] : [words.slice(0, over).join(" "), words.slice(over).join(" ")];
}
