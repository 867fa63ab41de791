"""A hundred students edit at once on one server: python -m benchmarks.classroom [--quick]"""

import argparse
import asyncio
import gc
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import psutil

from benchmarks.harness import FEW_OPEN_FILES, MARGINLAB, Server, running
from benchmarks.student import Student, open_session
from core.datasets import make_dataset
from core.svm.spaces import MAX_KERNEL_POINTS
from marginlab.hosts.streamlit.server.api import QUICK_POINTS
from marginlab.hosts.streamlit.server.open_files import raise_open_file_limit
from marginlab.scene.limits import MAX_ROWS

STUDENTS, POINTS = 100, 200
LINK = f"dataset=moons&n={POINTS}&kernel=rbf"
# The chance that a student presses Play after an edit.
PLAY_SHARE = 0.02
# What is still unanswered this long after the last edit has failed.
PATIENCE_SECONDS = 5

Row = dict[str, object]


def request(**scene: object) -> bytes:
    asked = {"page": "svm", "scene": scene, "viewport": [-6, 6, -4.5, 4.5]}
    return json.dumps(asked, separators=(",", ":"), default=np.ndarray.tolist).encode()


def edits(seed: int) -> Iterator[bytes]:
    """A student's own points, with one of them moved each time."""
    rng = np.random.default_rng(seed)
    rows = np.column_stack(make_dataset("moons", POINTS, 0.2, 0.5, seed))
    while True:
        rows[rng.integers(POINTS), :2] += rng.normal(0, 0.3, 2)
        yield request(points=rows.round(2), kernel="rbf")


def worst_requests() -> list[bytes]:
    """The slowest that passes for quick, the largest kernel fit, and nearly the largest body."""
    slow = {"dataset": "spirals", "noise": 1, "kernel": "rbf", "gamma": 100, "lam": 1e-9}
    rng = np.random.default_rng(0)
    rows = np.column_stack([rng.normal(size=(MAX_ROWS, 32)), rng.choice([-1, 1], MAX_ROWS)])
    return [
        request(**slow, n=QUICK_POINTS, solver="sweep", step=0),
        request(**slow, n=MAX_KERNEL_POINTS),
        request(points=rows),
    ]


async def work(student: Student, seed: int, seconds: int) -> None:
    rng, clock = np.random.default_rng(seed), asyncio.get_running_loop().time
    start = clock() + rng.random()
    for second, body in zip(range(seconds), edits(seed), strict=False):
        await asyncio.sleep(start + second - clock())
        student.edit(body)
        if rng.random() < PLAY_SHARE:
            student.play()
            # Whoever presses Play waits for the run before editing again.
            while student.played_at and clock() < start + seconds + PATIENCE_SECONDS:
                await asyncio.sleep(0.05)
            start = max(start, clock() - second - 1)
    while student.unanswered and clock() < start + seconds + PATIENCE_SECONDS:
        await asyncio.sleep(0.05)


async def overload(student: Student, bodies: list[bytes], seconds: int) -> None:
    """Edits and presses Play every second, and never sees the end of anything."""
    for second in range(seconds):
        student.edit(bodies[second // 5 % len(bodies)])
        student.play()
        await asyncio.sleep(1)


async def run_class(port: int, count: int, seconds: int, worst: list[bytes]) -> list[Student]:
    students, greedy = [Student(port) for _ in range(count)], Student(port)
    await asyncio.gather(
        *(work(student, seed, seconds) for seed, student in enumerate(students)),
        overload(greedy, worst, seconds if worst else 0),
    )
    for student in (*students, greedy):
        student.close()
    return students


async def lone_median(port: int) -> float:
    """Of one user who goes through the students' scenes, resting too briefly to start a study."""
    student = Student(port)
    for seed in range(STUDENTS):
        student.edit(next(edits(seed)))
        await asyncio.sleep(0.1)
    student.close()
    return float(np.median(student.answer_seconds))


def megabytes(server: psutil.Process) -> float:
    """The server and its workers. Pages that they share are counted for each."""
    total = 0
    for process in (server, *server.children()):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 2**20


def summary(students: list[Student], lone: float) -> Row:
    answers = np.concatenate([student.answer_seconds for student in students])
    plays = np.concatenate([student.play_seconds for student in students])
    outcomes = sum((student.outcomes for student in students), Counter())
    errors = sum(count for (_, status), count in outcomes.items() if status not in (200, 503))
    left = sum(len(student.unanswered) + bool(student.played_at) for student in students)
    return {
        "edits": len(answers),
        "failures": errors + left,
        "edits told busy": outcomes["still", 503],
        "lone median ms": 1000 * lone,
        "median ms": 1000 * np.median(answers),
        "p95 ms": 1000 * np.percentile(answers, 95),
        "p95 / lone median": np.percentile(answers, 95) / lone,
        "plays": len(plays),
        "slowest play ms": 1000 * plays.max(initial=0),
        "spare runs served": outcomes["run?spare", 200],
        "studies finished": outcomes["study", 200],
    }


async def measure(server: Server, seconds: int) -> list[Row]:
    port, process, worst = server.port, psutil.Process(server.process.pid), worst_requests()
    sessions = [await open_session(port, "svm", LINK)]
    await run_class(port, 1, 2, [])
    gc.freeze()  # a collection here would pass for a slow answer
    lone, alone = await lone_median(port), megabytes(process)
    before = process.memory_info().rss
    sessions += [await open_session(port, "svm", LINK) for _ in range(STUDENTS - 1)]
    session_megabytes = (process.memory_info().rss - before) / 2**20 / (STUDENTS - 1)
    rows = []
    for case, bodies in {"class": [], "class and worst requests": worst}.items():
        teaching, peak = asyncio.create_task(run_class(port, STUDENTS, seconds, bodies)), 0.0
        while not (await asyncio.wait([teaching], timeout=1))[0]:
            peak = max(peak, megabytes(process))
        memory = {
            "sessions lost": sum(session.close_code is not None for session in sessions),
            "MB a session": session_megabytes,
            "MB a student, with workers": (peak - alone) / (STUDENTS - 1),
            "peak MB": peak,
        }
        rows.append({"case": case} | summary(teaching.result(), lone) | memory)
    await asyncio.gather(*(session.close() for session in sessions))
    return rows


def run(quick: bool) -> list[Row]:
    raise_open_file_limit()  # for the students' ends of the connections
    with running(Server((*FEW_OPEN_FILES, *MARGINLAB))) as server:
        rows = asyncio.run(measure(server, 15 if quick else 60))
    return [
        {name: round(float(v), 2) if isinstance(v, float) else v for name, v in row.items()}
        for row in rows
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="15 seconds a case, instead of 60")
    results = run(parser.parse_args().quick)
    for name in results[0]:
        print(f"{name:28}", *(f"{row[name]!s:>26}" for row in results))
