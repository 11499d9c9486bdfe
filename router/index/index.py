"""The one index: named parts of plain data over a list of entries."""

from collections.abc import Callable, Iterable, Sequence
from threading import RLock
from typing import Any, Protocol, TypeVar

from router.catalog.entry import Entry
from router.index.edit import Edit
from router.index.parts import Field, Record
from router.index.postings import Postings
from router.index.records import Records

Part = TypeVar("Part", Postings, Records)
Analyse = Callable[[Sequence[Entry]], Iterable[Any]]


class PartStore(Protocol):
    """Where parts are kept between runs."""

    def read(self, name: str, may_edit: bool) -> tuple[list[bytes], Edit | None] | None:
        """A part's sections, with the edit since they were written if there has been one."""

    def write(self, name: str, sections: list[bytes]) -> None: ...


class Index:
    """Each part is made once, for all strategies and threads, from the cheapest source there is."""

    def __init__(
        self,
        entries: Sequence[Entry],
        earlier: "Index | None" = None,
        store: PartStore | None = None,
    ) -> None:
        self.entries = entries
        self._store = store
        self._parts: dict[str, Any] = {}
        self._lock = RLock()
        # From before an edit: each part not yet brought up to date, with the entries it is of.
        self._stale: dict[str, tuple[Any, Sequence[Entry]]] = {}
        self._stored: Index | None = None
        if earlier:
            with earlier._lock:
                built = {name: (part, earlier.entries) for name, part in earlier._parts.items()}
                self._stale = earlier._stale | built
            self._stored = earlier if earlier._store else earlier._stored

    def postings(self, field: Field) -> Postings:
        """The inverted index of a field."""
        return self._part(field.name, Postings, lambda entries: map(field.terms, entries))

    def records(self, record: Record) -> Records:
        """A record's bytes for every entry."""
        return self._part(record.name, Records, record.make, record.saved)

    def summary(self, name: str, make: Callable[[], list[bytes]]) -> list[bytes]:
        """Sections that depend on all the entries. They are saved; any edit makes them afresh."""
        with self._lock:
            if name not in self._parts:
                found = self._store and self._store.read(name, may_edit=False)
                self._parts[name] = found[0] if found else make()
                if self._store and not found:
                    self._store.write(name, self._parts[name])
        summary: list[bytes] = self._parts[name]
        return summary

    def _part(self, name: str, kind: type[Part], analyse: Analyse, saved: bool = True) -> Part:
        with self._lock:
            if name not in self._parts:
                self._parts[name] = self._make(name, kind, analyse, saved)
        part: Part = self._parts[name]
        return part

    def _make(self, name: str, kind: type[Part], analyse: Analyse, saved: bool) -> Part:
        store = self._store if saved else None
        part: Part | None = None
        edit = None
        if name in self._stale:
            part, entries = self._stale.pop(name)
            edit = self._edit_since(entries)
        elif self._stored and saved:
            part = self._stored._part(name, kind, analyse)
            edit = self._edit_since(self._stored.entries)
        elif store and (found := store.read(name, may_edit=True)):
            part, edit = kind.from_sections(found[0]), found[1]

        if part is None:
            part = kind.build(analyse(self.entries))
        elif edit:
            fresh = [self.entries[position] for position in edit.fresh]
            part = part.edited(edit, analyse(fresh) if fresh else ())
        else:
            return part
        if store:
            store.write(name, part.to_sections())
        return part

    def _edit_since(self, entries: Sequence[Entry]) -> Edit:
        # Entries are frozen, so the same object has the same analysis.
        return Edit(map(id, entries), list(map(id, self.entries)))
