"""Content that is folded away, and is worked out only while its fold is open."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from view.markup import Html, el

# The keys of the folds that are open on the page. None fills them all, as a built page needs.
Opened = Collection[str] | None
_opened: ContextVar[Opened] = ContextVar("opened", default=None)


@contextmanager
def only(opened: Opened) -> Iterator[None]:
    """Within this, other folds are drawn empty."""
    token = _opened.set(opened)
    try:
        yield
    finally:
        _opened.reset(token)


def is_open(key: str) -> bool:
    opened = _opened.get()
    return opened is None or key in opened


def fold(key: str, summary: object, content: Callable[[], object], **attributes: object) -> Html:
    """A `details` element. The page asks again, naming `key`, when the visitor opens it."""
    inside = content() if is_open(key) else None
    return el("details", el("summary", summary), inside, data_fold=key, **attributes)
