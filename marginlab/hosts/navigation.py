"""What a host with pages shows above them."""

from pathlib import Path

from marginlab.views.pages import VIEWS

# By the name in their address. The first is the home page, whose address has no name.
PAGES = {name: view.title for name, view in VIEWS.items()} | {"lessons": "Lessons"}
HOME = next(iter(PAGES))


def artwork(name: str) -> str:
    """The "icon" or the "logo", as SVG."""
    return (Path(__file__).parent / "web" / f"{name}.svg").read_text(encoding="utf-8")
