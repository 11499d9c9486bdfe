"""Files and folders to one `Catalog`. One bad file never sinks a folder, and none goes unsaid."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence

from router.basics.errors import CatalogError
from router.catalog.catalog import Catalog, Notice
from router.catalog.files import PathLike
from router.catalog.joining import Loaded, join
from router.catalog.listing import File, Listing, in_memory, on_disk
from router.catalog.projects import SIDECARS, Projects
from router.catalog.readers import read, reason_to_pass_over
from router.catalog.readers.reading import DOUBTFUL, Reading
from router.catalog.skills import without_skill_resources
from router.catalog.sources import Sources, as_sources
from router.text.globs import Segments

Progress = Callable[[int, int], None]
_NOTICES_SHOWN = 10


def load_catalog(paths: Sources | Iterable[PathLike]) -> Catalog:
    """Read files and folders in any format. Faults go in `notices` and in one Python warning."""
    return _warned(usable(survey(paths)))


def load_files(files: Mapping[str, bytes], top_is_source: bool = False) -> Catalog:
    """Read a folder that is held in memory, as relative paths and their contents.

    With `top_is_source`, a folder that holds all the files is no cluster, as if it were named.
    """
    return usable(_read_all(in_memory(files, top_is_source)))


def load_tools(tools: object) -> Catalog:
    """Read a tool list that is held in memory, in any shape that a file may have."""
    from router.catalog.readers.tools import read_tool_objects

    reading = Reading(File("", "", (), is_named=True))
    read_tool_objects(tools, reading)
    catalog = join([reading], is_one_file=True).catalog
    catalog.strategy = "weighted"
    catalog.notices = [notice._replace(path="tools") for notice in catalog.notices]
    if errors := [notice for notice in catalog.notices if notice.level == "error"]:
        raise CatalogError("\n".join(_lines(errors)))
    return _warned(catalog)


def _warned(catalog: Catalog) -> Catalog:
    if faults := fault_lines(catalog.notices):
        warnings.warn("\n".join(faults), stacklevel=4)
    return catalog


def wanted_paths(paths: Iterable[str]) -> list[str]:
    """The paths whose content `load_files` may read. Any other may be given to it empty."""
    given = dict.fromkeys(paths, b"")
    listing = in_memory(given)
    wanted = set(listing.tree.consulted) | {
        item.path
        for item in without_skill_resources(listing)
        if isinstance(item, File) and not reason_to_pass_over(item)
    }
    names = {path: "/".join(listing.tree.names(path)) for path in given}
    return [path for path in given if names[path] in wanted or names[path].endswith(SIDECARS)]


def survey(
    paths: Sources | Iterable[PathLike],
    progress: Progress | None = None,
    read: Callable[[Reading], None] = read,
) -> Loaded:
    """Read whatever can be read, even if that is nothing. `progress` gets files done and in all.

    A cache may stand in for `read`, whose work depends only on the `File` and its bytes.
    """
    return _read_all(on_disk(as_sources(paths)), progress, read)


def usable(loaded: Loaded) -> Catalog:
    """The catalog, unless it is empty, or is a single file with an error in it."""
    catalog = loaded.catalog
    errors = [notice for notice in catalog.notices if notice.level == "error"]
    if errors and loaded.is_one_file:
        raise CatalogError("\n".join(_lines(errors)))
    if not len(catalog):
        reasons = sorted(catalog.notices, key=lambda notice: notice.level == "info")
        advice = "name files or folders of skills, rules, runbooks, tool lists, tables or catalogs"
        raise CatalogError("\n".join([f"no entries were found; {advice}", *_lines(reasons)]))
    return catalog


def fault_lines(notices: Iterable[Notice]) -> list[str]:
    """The first few errors and warnings, a line each, errors first."""
    faults = sorted((n for n in notices if n.level != "info"), key=lambda notice: notice.level)
    return _lines(faults, with_level=True)


def _lines(notices: Sequence[Notice], with_level: bool = False) -> list[str]:
    lines = [
        f"{notice.level}: " * with_level + f"{notice.path}: {notice.message}. {notice.mend}".strip()
        for notice in notices[:_NOTICES_SHOWN]
    ]
    if len(notices) > len(lines):
        lines.append(f"and {len(notices) - len(lines):,} more; `knowledge-router lint` lists all")
    return lines


def _read_all(
    listing: Listing, progress: Progress | None = None, read: Callable[[Reading], None] = read
) -> Loaded:
    listed = without_skill_resources(listing)
    is_one_file = len(listed) == 1 and isinstance(listed[0], File) and listed[0].is_named
    projects = Projects(listing)
    outcomes: list[Reading | Notice] = []
    for done, item in enumerate(listed, 1):
        if isinstance(item, Notice):
            outcomes.append(item)
            continue
        reading = Reading(item)
        try:
            if not reason_to_pass_over(item):
                listing.tree.consulted[item.path] = None
            read(reading)
        except CatalogError as error:
            if is_one_file:
                raise
            reading.fail(error)
        # What follows changes a reading, and a cache may have kept this one.
        outcomes.append(reading := reading.copy())
        projects.settle(reading)
        if progress:
            progress(done, len(listed))
    _settle_doubts([one for one in outcomes if isinstance(one, Reading)], set(listing.tops))
    return join(outcomes, is_one_file)._replace(consulted=list(listing.tree.consulted))


def _settle_doubts(readings: Sequence[Reading], tops: set[Segments]) -> None:
    """A doubtful table is other data, unless its source has nothing else that could be meant."""

    def sources(reading: Reading) -> list[Segments]:
        folders = reading.file.folders
        return [folders[:count] for count in range(len(folders) + 1) if folders[:count] in tops]

    doubts = {r: notice for r in readings for notice in r.notices if notice.code == DOUBTFUL}
    others = (r for r in readings if doubts and r.entries and r not in doubts)
    filled = {top for reading in others for top in sources(reading)}
    for reading, doubt in doubts.items():
        if filled.intersection(sources(reading)[-1:]):
            reading.pass_over_as_data(doubt.message, doubt.mend)
        else:
            reading.notices.remove(doubt)
