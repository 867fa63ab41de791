import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "../../marginlab/web/state/client.js";
import { TryLater } from "../../marginlab/web/state/transport.js";

/** A client whose requests wait until the test answers them, on a clock that the test moves. */
function connected({ mock }) {
  mock.timers.enable({ apis: ["setTimeout"] });
  const lab = { revision: 0, sent: [], pictures: [], problems: [], studies: [], waits: [] };
  const transport = (job, body, receive, { signal, spare, onHeadway }) =>
    new Promise((end, fail) => {
      signal.addEventListener("abort", () => fail(signal.reason));
      lab.sent.push({ job, body, signal, spare, onHeadway, receive, end, fail });
    });
  lab.client = new Client(transport, {
    request: () => ({ revision: lab.revision, body: lab.revision }),
    onPicture: (_, revision) => lab.pictures.push(revision),
    onStudy: (state) => lab.studies.push(state),
    onProblem: (problem) => lab.problems.push(problem),
    onWait(cancel) {
      const wait = { cancel, heard: [], isOver: false };
      lab.waits.push(wait);
      return { onHeadway: (news) => wait.heard.push(news), end: () => (wait.isOver = true) };
    },
    onCancel() {},
  });
  lab.edit = () => {
    lab.revision++;
    lab.client.refresh();
  };
  lab.wait = async (ms = 0) => {
    await new Promise(setImmediate);
    mock.timers.tick(ms);
    await new Promise(setImmediate);
  };
  lab.answer = (picture = { whole: true }) => {
    lab.sent.at(-1).receive(picture);
    return lab.wait();
  };
  lab.jobs = () => lab.sent.map(({ job, body }) => `${job} ${body}`);
  return lab;
}

test("one picture is asked for at a time, and the latest scene wins", async (t) => {
  const lab = connected(t);
  for (let k = 0; k < 5; k++) lab.edit();
  await lab.answer();
  await lab.answer();
  assert.deepEqual(lab.jobs(), ["still 1", "still 5"]);
  assert.deepEqual(lab.pictures, [1, 5]);
});

test("a slow request gives way to a newer one", async (t) => {
  const lab = connected(t);
  lab.edit();
  lab.edit();
  await lab.wait(2000);
  assert.ok(lab.sent[0].signal.aborted);
  assert.deepEqual(lab.jobs(), ["still 1", "still 2"]);
});

test("the run and the study wait for a rest, and an edit drops the run", async (t) => {
  const lab = connected(t);
  lab.edit();
  await lab.answer({ whole: false, study: "a" });
  assert.deepEqual(lab.jobs(), ["still 1"]);
  await lab.wait(300);
  assert.deepEqual(lab.jobs(), ["still 1", "study 1", "run 1"]);
  const [, study, run] = lab.sent;
  lab.edit();
  await lab.answer({ whole: false, study: "a" });
  assert.deepEqual([run.spare, run.signal.aborted, study.signal.aborted], [true, true, false]);
  lab.edit();
  await lab.answer({ whole: false, study: "b" });
  assert.ok(study.signal.aborted);
});

test("a study that is cancelled before it starts never does", async (t) => {
  const lab = connected(t);
  lab.edit();
  await lab.answer({ whole: true, study: "a" });
  lab.client.cancelStudy();
  await lab.wait(5000);
  assert.deepEqual([lab.jobs(), lab.studies], [["still 1"], ["waiting", "cancelled"]]);
});

test("a lost connection is tried again, and a refusal is not", async (t) => {
  const lab = connected(t);
  lab.edit();
  lab.sent[0].fail(new TryLater(false));
  await lab.wait(700);
  assert.match(lab.problems.at(-1), /connection is lost/);
  lab.sent[1].fail(new Error("Too many points."));
  await lab.wait(5000);
  assert.deepEqual([lab.sent.length, lab.problems.at(-1)], [2, "Too many points."]);
});

test("after Cancel nothing is asked for until the user asks", async (t) => {
  const lab = connected(t);
  lab.edit();
  await lab.answer({ whole: false });
  lab.edit();
  lab.edit();
  lab.waits[1].cancel();
  await lab.wait(5000);
  lab.client.needRun(false);
  assert.deepEqual(lab.jobs(), ["still 1", "still 2"]);
  assert.deepEqual([lab.sent[1].signal.aborted, lab.waits[1].isOver], [true, true]);
  assert.equal(lab.problems.join(""), "");
  lab.client.refresh();
  assert.equal(lab.jobs().at(-1), "still 3");
});

test("a spare run shows its headway only once the user waits for it", async (t) => {
  const lab = connected(t);
  lab.edit();
  await lab.answer({ whole: false });
  await lab.wait(300);
  lab.sent[1].onHeadway("unheard");
  lab.client.needRun();
  lab.sent[1].onHeadway("heard");
  await lab.answer();
  assert.deepEqual([lab.waits[1].heard, lab.waits[1].isOver], [["heard"], true]);
});

test("a closed client asks for nothing more", async (t) => {
  const lab = connected(t);
  lab.edit();
  lab.edit();
  lab.client.close();
  await lab.wait(5000);
  assert.deepEqual([lab.jobs(), lab.pictures], [["still 1"], []]);
});
