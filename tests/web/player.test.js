import assert from "node:assert/strict";
import { test } from "node:test";
import { Player } from "../../marginlab/web/state/player.js";

const frameAt = (t) => ({ t, marks: [{ kind: "line", id: "line", w: [1, 0], b: t }] });
const wholeRun = (ts) => ({
  frames: ts.map(frameAt),
  at: ts.length - 1,
  whole: true,
  steps: ts.at(-1),
  marks: [],
});

function loaded(picture, calm = false) {
  const player = new Player(
    () => player.asked++,
    () => {},
    { matches: calm },
  );
  player.asked = 0;
  player.load(picture);
  return player;
}

test("play starts over from the end, passes every frame and stops", () => {
  const player = loaded(wholeRun([0, 1, 2, 8, 9]));
  assert.equal(player.step, undefined);
  player.play();
  const seen = new Set();
  for (let k = 0; k < 1000 && player.playing; k++) {
    player.advance(1 / 60);
    seen.add(player.frame.t);
  }
  assert.deepEqual([[...seen], player.playing, player.step], [[1, 2, 8, 9], false, undefined]);
});

test("a pause lands on the frame whose words are shown", () => {
  const player = loaded(wholeRun([0, 1, 2, 3]));
  player.play();
  player.advance(0.3);
  const shown = player.frame;
  player.pause();
  assert.deepEqual([player.frame, player.position, player.moving], [shown, 1, false]);
});

test("steps stay within the run, and a thinned one is found by its true number", () => {
  const player = loaded(wholeRun([0, 1, 64, 100]));
  player.stepBy(1);
  assert.equal(player.frame.t, 100);
  player.seekStep(30);
  assert.equal(player.step, 64);
  for (let k = 0; k < 5; k++) player.stepBy(-1);
  assert.equal(player.step, 0);
});

test("what is pressed before the frames have come happens once they have", () => {
  const player = loaded({ frames: [frameAt(3)], at: 0, whole: false, steps: 3, marks: [] });
  player.stepBy(-1);
  player.stepBy(-1);
  assert.ok(player.waiting && player.asked > 0);
  player.load(wholeRun([0, 1, 2, 3]));
  assert.deepEqual([player.waiting, player.step], [false, 1]);
});

test("marks move between frames, unless motion is reduced", () => {
  const [moving, calm] = [false, true].map((reduced) => {
    const player = loaded(wholeRun([0, 1]), reduced);
    player.play();
    player.advance(0.55);
    return player.marks[0].b;
  });
  assert.ok(moving > 0.2 && moving < 0.8);
  assert.equal(calm, 1);
});
