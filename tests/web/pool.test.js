import assert from "node:assert/strict";
import { test } from "node:test";
import { Pool } from "../../marginlab/hosts/site/web/pool.js";

/** A pool whose Pythons start at once, and work until the test ends their job. */
function pooled({ mock }) {
  mock.timers.enable({ apis: ["setTimeout"] });
  const lab = { pythons: [], running: {} };
  const pool = new Pool(async () => {
    const index = lab.pythons.length;
    const run = (job) => new Promise((end) => (lab.running[job] = { index, end }));
    lab.pythons.push({ isEnded: false, run });
    return lab.pythons[index];
  });
  lab.ask = (job, how) => pool.transport(job, {}, () => {}, how);
  lab.wait = async (ms = 0) => {
    await new Promise(setImmediate);
    mock.timers.tick(ms);
    await new Promise(setImmediate);
  };
  return lab;
}

test("a study never takes the last free Python", async (context) => {
  const lab = pooled(context);
  lab.ask("study");
  await lab.wait();
  assert.deepEqual([lab.pythons.length, lab.running], [1, {}]);
  await lab.wait(250);
  lab.ask("still");
  await lab.wait();
  assert.deepEqual([lab.running.still.index, lab.running.study.index], [0, 1]);
});

test("a short wait starts no other Python, and there are never more than three", async (context) => {
  const lab = pooled(context);
  for (const job of ["a", "b"]) lab.ask(job);
  await lab.wait(100);
  lab.running.a.end();
  await lab.wait(1000);
  assert.deepEqual([lab.pythons.length, lab.running.b.index], [1, 0]);
  for (const job of ["c", "d", "e"]) lab.ask(job);
  for (let k = 0; k < 5; k++) await lab.wait(250);
  assert.deepEqual([lab.pythons.length, "e" in lab.running], [3, false]);
});

test("a request that is given up while it waits is never run", async (context) => {
  const [lab, control] = [pooled(context), new AbortController()];
  const asked = lab.ask("run", { spare: true, signal: control.signal });
  await lab.wait();
  control.abort();
  await assert.rejects(asked);
  await lab.wait(1000);
  assert.deepEqual([lab.pythons.length, lab.running], [1, {}]);
});

test("a Python that has ended is replaced before it is needed", async (context) => {
  const lab = pooled(context);
  lab.ask("import");
  await lab.wait();
  lab.pythons[0].isEnded = true;
  lab.running.import.end();
  await lab.wait();
  assert.equal(lab.pythons.length, 2);
  lab.ask("still");
  await lab.wait();
  assert.equal(lab.running.still.index, 1);
});
