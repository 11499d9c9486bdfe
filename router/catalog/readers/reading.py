"""What one file gave."""

from typing import Literal

from router.basics.errors import CatalogError
from router.catalog.catalog import Notice
from router.catalog.entry import Entry
from router.catalog.listing import File

# The code of a notice that the file may hold other data. Loading settles it, and removes it.
DOUBTFUL = "doubtful"


def is_index_page(file: File) -> bool:
    """Whether it is the page that stands for its folder."""
    return file.stem.lower() in ("index", "_index", "readme")


class Reading:
    """A reader adds entries and notices here, or raises `CatalogError` for the whole file."""

    def __init__(self, file: File) -> None:
        self.file = file
        self.entries: list[Entry] = []
        self.notices: list[Notice] = []
        self.is_list = False
        self.is_catalog = False
        self.front_keys: list[str] = []
        self.strategy: str | None = None
        self.synonyms: tuple[tuple[str, ...], ...] = ()

    def copy(self) -> "Reading":
        other = Reading(self.file)
        vars(other).update(vars(self), entries=[*self.entries], notices=[*self.notices])
        return other

    def note(
        self,
        level: Literal["error", "warning", "info"],
        code: str,
        message: str,
        remedy: str = "",
        skipped: bool = False,
    ) -> None:
        self.notices.append(Notice(level, code, self.file.path, message, remedy, skipped))

    def warn(self, code: str, message: str, remedy: str) -> None:
        self.note("warning", code, message, remedy)

    def keep_from_models(self, cause: str) -> None:
        """Record why the file's entry is disabled."""
        remedy = "Add 'enabled: true' to route to it anyway."
        self.note("info", "disabled", f"{cause}, so it is never routed to", remedy)

    def pass_over_as_data(self, reason: str, remedy: str) -> None:
        """Record that a file met in a folder holds other data. Its faults are not ours."""
        self.entries.clear()
        self.notices.clear()
        self.note("info", "unsupported", reason, remedy, skipped=True)

    def refuse(self, reason: str, advice: str) -> None:
        """Other data is an error in a file that was named, and passed over in a folder."""
        if self.file.is_named:
            raise CatalogError(f"{self.file.path}: {reason}; {advice}")
        self.pass_over_as_data(reason, f"To route over it, {advice}.")

    def fail(self, error: CatalogError) -> None:
        """Record that the file could not be used."""
        self.entries.clear()
        self.note("error", "broken-file", *self.cause_and_remedy(error), skipped=True)

    def reject(self, error: CatalogError) -> None:
        """Record that one of the file's rows or tools could not be used."""
        self.note("error", "broken-entry", *self.cause_and_remedy(error))

    def cause_and_remedy(self, error: Exception) -> tuple[str, str]:
        """An error's text, which reads "path: cause; remedy", taken apart."""
        text = str(error).removeprefix(self.file.path).lstrip(": ")
        cause, _, remedy = text.rpartition("; ")
        return (cause, f"{remedy[:1].upper()}{remedy[1:]}.") if cause else (text, "Correct it.")
