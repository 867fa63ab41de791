"""The application around `core`. In a notebook, `marginlab.show(X, y)` puts the lab in a cell."""

__version__ = "1.0.0"

TYPE_CHECKING = False  # importing `typing` for it would slow every start
if TYPE_CHECKING:
    from marginlab.hosts.notebook.widget import show as show


def __getattr__(name: str) -> object:
    """`show` loads the whole lab and the widget libraries, so it waits to be asked for."""
    if name != "show":
        raise AttributeError(f"module 'marginlab' has no attribute {name!r}")
    try:
        from marginlab.hosts.notebook.widget import show
    except ModuleNotFoundError as error:
        if error.name != "anywidget":
            raise
        raise ModuleNotFoundError(
            "marginlab.show needs anywidget, which comes with Marginlab's notebook extra. "
            "Run `%pip install anywidget` in a cell, and then reload the notebook's page.",
            name="anywidget",
        ) from None
    return show


def __dir__() -> list[str]:
    return [*globals(), "show"]
