"""Which files belong to the skill around them, and so are no entries of their own."""

import re

from router.catalog import hosts
from router.catalog.catalog import Notice
from router.catalog.listing import File, Listing, passed_over
from router.catalog.trees import above
from router.text.globs import Segments

_RESOURCES = (
    "(asset|boilerplate|demo|eval|example|fixture|reference|resource|sample|scaffold|script"
    "|starter|template|test|testdata)s?"
)
_RESOURCE_FOLDER = re.compile(rf"[._]*{_RESOURCES}_*", re.IGNORECASE)
_RESOURCE_WORD = re.compile(rf"(?<![a-z]){_RESOURCES}(?![a-z])|^docs?$", re.IGNORECASE)
_ENTRY_FOLDERS = ("agents", "commands", "prompts", "rules", "runbooks", "playbooks", "skills")


def is_skill(file: File) -> bool:
    return file.name.lower() == "skill.md"


def without_skill_resources(listing: Listing) -> list[File | Notice]:
    """The listing with a notice in place of each file that belongs to the skill around it."""
    found = [item for item in listing.items if isinstance(item, File) and not item.is_named]
    skills = {file.folders: (file, _standing(file, listing)) for file in found if is_skill(file)}

    def owned(item: File | Notice) -> Notice | None:
        if isinstance(item, File) and not item.is_named:
            for count in range(len(item.folders), -1, -1):
                skill, standing = skills.get(item.folders[:count], (item, ""))
                if skill is not item and _belongs(item, item.folders[count:], standing):
                    return passed_over(item.path, "skill-resource", f"this belongs to {skill.path}")
        return None

    return [owned(item) or item for item in listing.items] if skills else listing.items


def _standing(skill: File, listing: Listing) -> str:
    """Whether a SKILL.md lies in a "repository"'s root, at the "top" of a source, or "alone"."""
    if listing.tree.exists(above(skill.path, 1, hosts.PLUGIN_MANIFEST)):
        return "repository"
    if "skills" in map(str.lower, skill.folders[-3:-1]):
        return "alone"
    if skill.is_at_root:
        return "repository"
    return "top" if skill.folders in listing.tops else "alone"


def _belongs(file: File, between: Segments, standing: str) -> bool:
    """`between` are the folders from the skill's down to the file."""
    if standing == "repository":
        return bool(between and _RESOURCE_FOLDER.fullmatch(between[0]))
    if is_skill(file):
        # A skill's folder may hold real skills, but not among its samples.
        return any(map(_RESOURCE_FOLDER.fullmatch, between[-1:])) or any(
            map(_RESOURCE_WORD.search, between[:-1])
        )
    is_entry = between[0].lower() in _ENTRY_FOLDERS if between else file.place
    return not (standing == "top" and is_entry)
