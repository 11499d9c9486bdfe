"""Advice that the library gives for the command line, said for a page that has none."""

import re

_FOR_THE_PAGE = {
    r"name it as a source, or give --no-ignore": "choose it by itself",
    r"Run `knowledge-router lint --most-ranked \d+` to rank them all": (
        "To check another, choose it as the entry"
    ),
    r"; `knowledge-router lint` lists all": "",
    r"; name files or folders of": "; choose files or a folder of",
}


def for_the_page(message: str) -> str:
    for said, wanted in _FOR_THE_PAGE.items():
        message = re.sub(said, wanted, message)
    return message
