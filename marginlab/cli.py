"""The `marginlab` command."""

import argparse
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="marginlab", description="Open the app in a browser.")
    parser.add_argument("--port", type=int, metavar="N")
    parser.add_argument("--host", default="127.0.0.1", metavar="H")
    parser.add_argument("--no-browser", action="store_true")
    options = parser.parse_args(arguments)

    from marginlab.launch import launch

    launch(options.host, options.port, not options.no_browser)
    return 0
