"""Loading files that a test writes out as text."""

from router.catalog.loading import load_files


def load(files):
    return load_files({path: c.encode() if isinstance(c, str) else c for path, c in files.items()})


def only_entry(path, content):
    (entry,) = load({path: content})
    return entry


def codes(notices):
    return [notice.code for notice in notices]


def page(front="", body="Text."):
    return f"---\n{front}\n---\n{body}" if front else body


def skill(name, more=""):
    return page(f"name: {name}\ndescription: About {name}.\n{more}")


def always(result):
    return [item.slug for item in result.always]
