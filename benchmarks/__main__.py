"""Every benchmark, with each peer in the same run, printed as Markdown: python -m benchmarks"""

import argparse
import os
from pathlib import Path

from benchmarks import (
    classroom,
    fits,
    hosts,
    interaction,
    long_jobs,
    one_process,
    static_site,
    tables,
)
from benchmarks.harness import ROOT
from benchmarks.printing import print_table

PARTS = ("fits", "tables", "long", "browser", "site", "hosts", "chores", "classroom")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="one part; can be repeated")
    parser.add_argument("--quick", action="store_true", help="fewer sizes and samples")
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument(
        "--baseline",
        type=Path,
        default=ROOT.parent / "shared" / "baseline",
        help="the folder of the ordinary Streamlit page; without it, its rows are left out",
    )
    parser.add_argument("--tables", type=Path, nargs="+", default=[], help="more tables to fit")
    options = parser.parse_args()
    parts, seed, quick = options.only or PARTS, options.seed, options.quick
    print(f"Seed {seed}, {os.cpu_count()} cores")
    if "fits" in parts:
        rows = fits.run(quick=quick, seed=seed)
        print_table("Each fit", rows)
        print_table("Fits, as geometric means", fits.summary(rows))
    if "tables" in parts:
        tables.report(seed, options.tables, quick=quick)
    if "long" in parts:
        print_table("Long jobs", long_jobs.times(seed))
        print_table("A table of 100,000 × 200", long_jobs.memory(seed))
    if "browser" in parts:
        for title, rows in interaction.run(options.baseline, seed, quick):
            print_table(title, rows)
    if "site" in parts:
        for title, rows in static_site.run(seed, quick):
            print_table(title, rows)
    if "hosts" in parts:
        for title, results in hosts.run(seed, quick):
            print_table(title, results)
    if "chores" in parts:
        print_table("Everything else", one_process.run(seed))
    if "classroom" in parts:
        print_table("A class of 100", classroom.run(quick))


if __name__ == "__main__":
    main()
