import assert from "node:assert/strict";
import { test } from "node:test";
import { merged } from "../../marginlab/web/state/origins.js";
import { Store } from "../../marginlab/web/state/store.js";

// The real fields and runs, which test_units.py takes from Python.
const config = JSON.parse(process.env.STAGE_CONFIG);
const THREE = [
  [3, 3, 1],
  [4, 3, 1],
  [1, 1, -1],
];
const VIEW = [-5, 5, -5, 5];
const opened = (scene = {}) => new Store(config, { points: THREE, ...scene });
const plain = (scene) => JSON.parse(JSON.stringify(scene));
const packed = (rows) => ({
  dtype: "f8",
  bdata: Buffer.from(new Float64Array(rows.flat()).buffer).toString("base64"),
});

test("any changes are undone one at a time, and redone", () => {
  const changes = [
    (store, k) => store.edit([...store.rows, [k, 0, 1]], VIEW),
    (store, k) => store.change({ lam: 1 + k }),
    (store, k) => store.change({ probe: [k, k] }),
    (store, k) => store.change({ dataset: "moons", seed: k }),
    (store, k) => store.load({ points: [[k, k, -1]], classes: ["a", "b"] }),
    (store, k) =>
      store.replace({ points: THREE, kernel: "rbf", step: k, tab: "bound" }, "perceptron"),
  ];
  let state = 7;
  const next = () => (state = (state * 48271) % 2147483647);
  for (let run = 0; run < 50; run++) {
    const store = opened({ step: 2 });
    const scenes = [plain(store.scene)];
    for (let k = 0; k < 12; k++) {
      changes[next() % changes.length](store, k);
      scenes.push(plain(store.scene));
    }
    for (const scene of scenes.toReversed().slice(1)) {
      store.undo();
      assert.deepEqual(plain(store.scene), scene);
    }
    assert.equal(store.canUndo, false);
    for (const scene of scenes.slice(1)) {
      store.redo();
      assert.deepEqual(plain(store.scene), scene);
    }
  }
});

test("one gesture is one change, and looking around is none", () => {
  const [store, drag] = [opened(), {}];
  for (const lam of [1, 2, 3]) store.change({ lam }, drag);
  store.change({ view: VIEW, tab: "updates" });
  store.change({ lam: 3 });
  store.undo();
  assert.deepEqual(plain(store.scene), { points: THREE, view: VIEW, tab: "updates" });
  assert.equal(store.canUndo, false);
});

test("a step belongs to a run, and a tab to a page", () => {
  const store = opened({ step: 3, tab: "updates" });
  const at = (page) => {
    store.visit(page);
    return [store.tab, store.scene.step];
  };
  assert.deepEqual(at("bound"), ["proof", 3]);
  assert.deepEqual(at("svm"), ["trade", undefined]);
  store.change({ lam: 2 });
  assert.deepEqual(at("perceptron"), ["updates", 3]);
  store.edit(THREE.slice(1), VIEW);
  assert.equal(store.scene.step, undefined);
});

test("erasing a point forgets what names points by number", () => {
  const store = opened({ picks: [2], pair: [0, 2], lam: 2 });
  store.edit(THREE.slice(1), VIEW);
  assert.deepEqual(Object.keys(plain(store.scene)).sort(), ["lam", "points", "view"]);
});

test("an edit under Shift changes the points beneath it", () => {
  const store = opened({ shift: 5 });
  const shifted = THREE.map(([x, y, label]) => [x + 5, y + 5, label]);
  const moved = { from: packed(THREE), positive: [5, 5], negative: [5, 5] };
  assert.ok(store.adopt({ points: packed(shifted), kept: {}, moved }, 0));
  store.edit([...store.rows, [8.1, 5, 1]], VIEW);
  assert.deepEqual(store.scene.points, [...THREE, [3.1, 0, 1]]);
  assert.equal(store.adopt({ points: packed(shifted), kept: {}, moved }, 0), false);
  assert.deepEqual(store.rows, [...shifted, [8.1, 5, 1]]);
});

test("its state can't be written from outside", () => {
  for (const name of ["scene", "rows", "page", "touched", "revision", "places"])
    assert.throws(() => (opened()[name] = 1), TypeError);
});

test("a flip under Squeeze leaves the point beneath it where it is", () => {
  const store = opened({ squeeze: 0.5 });
  const squeezed = THREE.map(([x, y, label]) => [x - label / 2, y - label / 2, label]);
  const moved = { from: packed(THREE), positive: [-0.5, -0.5], negative: [0.5, 0.5] };
  store.adopt({ points: packed(squeezed), kept: {}, moved }, 0);
  store.edit(store.rows.with(1, [3.5, 2.5, -1]), VIEW);
  assert.deepEqual(store.scene.points, THREE.with(1, [4, 3, -1]));
});

test("Shift carries the user's own line with the points, and back", () => {
  const store = opened({ separator: [0, 4.1, 4, 0] });
  store.change({ shift: 10.2 });
  assert.deepEqual(store.scene.separator, [10.2, 14.3, 14.2, 10.2]);
  store.change({ shift: undefined });
  assert.deepEqual(store.scene.separator, [0, 4.1, 4, 0]);
});

test("a setting ends every run that it changes, on any page", () => {
  const store = opened();
  store.visit("svm");
  store.setStep(1);
  store.visit("risk");
  store.change({ lam: 1 });
  store.visit("svm");
  assert.equal(store.scene.step, undefined);
});

test("a point of the rest keeps its class until it changes sides", () => {
  const all = [
    [0, 0, 1],
    [1, 1, -1],
    [2, 2, 3],
    [3, 3, 4],
  ];
  const before = all.map(([x, y, label]) => [x, y, label === 3 ? 1 : -1]);
  const among = { all, places: [0, 1, 2, 3], labels: [3, 1] };
  const after = (rows) => merged(rows, before, among).all;
  assert.deepEqual(after(before.with(3, [5, 5, -1])), all.with(3, [5, 5, 4]));
  assert.deepEqual(after(before.with(1, [1, 1, 1])), all.with(1, [1, 1, 3]));
  assert.deepEqual(after([...before, [6, 6, -1]]), [...all, [6, 6, 1]]);
  assert.deepEqual(after(before.toSpliced(1, 1)), all.toSpliced(1, 1));
});
