"""`marginlab site`: write the lab as a static site."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path

from marginlab.hosts.site import BuildError
from marginlab.hosts.site.build import build


def site(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> None:
    parser.description = "Write the whole lab as a folder that any static host can serve."
    parser.add_argument(
        "folder", type=Path, metavar="DIR", help="a new or empty folder, or an earlier site"
    )
    parser.add_argument(
        "--lessons",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="a lesson file of your own, or a folder of them; can be repeated",
    )
    parser.add_argument(
        "--cache",
        type=Path,
        default=user_cache_path("marginlab"),
        metavar="DIR",
        help="where downloads are kept (default: %(default)s)",
    )
    options = parser.parse_args(arguments)
    try:
        build(options.folder, options.lessons, options.cache, _say)
    except BuildError as error:
        parser.error(str(error))
    except OSError as error:
        parser.error(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    print(f"The site is in {options.folder}. Copy that folder to any static host, or try it with:")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{options.folder}"')


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
