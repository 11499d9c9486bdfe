"""Search engines to measure against. Each gets split identifiers, stems and our stopwords.

A peer takes entries and gives `search(problem, limit) -> slugs`. The module imports nothing of the
router but that stopword list, read as a file, so a fresh peer process pays only for itself.
"""

import re
import runpy
from pathlib import Path

_STOPWORD_FILE = Path(__file__).resolve().parents[2] / "router" / "text" / "stopwords.py"
STOPWORDS = runpy.run_path(str(_STOPWORD_FILE))["STOPWORDS"]

_CASE_CHANGE = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|_")
_CHINESE = re.compile("[\u4e00-\u9fff]+")
_WORD = re.compile(r"\w+")


def spaced(text):
    """Identifiers split, and Chinese as character pairs."""
    text = _CASE_CHANGE.sub(" ", text)
    return text if text.isascii() else _CHINESE.sub(_pairs, text)


def _pairs(run):
    return f" {' '.join(run[0][n : n + 2] for n in range(max(len(run[0]) - 1, 1)))} "


def document(entry):
    """Every text that the router reads."""
    routing = entry.get("routing", {})
    texts = [
        entry["slug"],
        *(entry.get(key, "") for key in ("display_name", "description", "body")),
        *entry.get("tags", ()),
        *(
            text
            for key in ("domains", "clusters", "problem_spaces")
            for text in routing.get(key, ())
        ),
        *(pointer["summary"] for pointer in entry.get("open_first", ())),
        *(note["note"] for note in entry.get("notes", ())),
    ]
    return spaced(" ".join(texts))


def _query_words(problem):
    return [word for word in _WORD.findall(spaced(problem).lower()) if word not in STOPWORDS]


def _bm25s_index(entries):
    import bm25s
    import Stemmer

    options = {"stopwords": list(STOPWORDS), "stemmer": Stemmer.Stemmer("english")}
    engine = bm25s.BM25()
    tokens = bm25s.tokenize([*map(document, entries)], show_progress=False, **options)
    engine.index(tokens, show_progress=False)
    return engine, options["stemmer"]


def save_bm25s(entries, folder):
    slugs = [{"slug": entry["slug"]} for entry in entries]
    _bm25s_index(entries)[0].save(folder, corpus=slugs, show_progress=False)


def bm25s_peer(entries):
    engine, stemmer = _bm25s_index(entries)

    def search(problem, limit=5):
        words = stemmer.stemWords(_query_words(problem))
        if not words:
            return []
        found, scores = engine.retrieve([words], k=min(limit, len(entries)), show_progress=False)
        return [entries[n]["slug"] for n, score in zip(found[0], scores[0], strict=True) if score]

    return search


def bm25s_scorer(entries):
    """Every entry's score, for mixing with another system's."""
    engine, stemmer = _bm25s_index(entries)

    def scores(problem):
        words = stemmer.stemWords(_query_words(problem))
        return engine.get_scores_from_ids(engine.get_tokens_ids(words))

    return scores


def tantivy_peer(entries):
    import tantivy

    analyser = (
        tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
        .filter(tantivy.Filter.lowercase())
        .filter(tantivy.Filter.custom_stopword(list(STOPWORDS)))
        .filter(tantivy.Filter.stemmer("english"))
        .build()
    )
    schema = tantivy.SchemaBuilder()
    schema.add_text_field("text", tokenizer_name="words", index_option="freq")
    index = tantivy.Index(schema.build())
    index.register_tokenizer("words", analyser)
    # One thread and one segment keep documents in order, so a hit needs no stored field.
    writer = index.writer(heap_size=1_000_000_000, num_threads=1)
    for entry in entries:
        writer.add_document(tantivy.Document(text=document(entry)))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    searcher = index.searcher()
    assert searcher.num_segments == 1

    def search(problem, limit=5):
        query = index.parse_query_lenient(" ".join(_query_words(problem)), ["text"])[0]
        hits = searcher.search(query, limit, count=False).hits
        return [entries[address.doc]["slug"] for _, address in hits]

    return search


def fts5_peer(entries):
    import sqlite3

    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE entries USING fts5(text, tokenize='porter unicode61')")
    rows = enumerate(map(document, entries))
    database.executemany("INSERT INTO entries(rowid, text) VALUES (?, ?)", rows)
    database.execute("INSERT INTO entries(entries) VALUES ('optimize')")

    def search(problem, limit=5):
        query = " OR ".join(f'"{word}"' for word in dict.fromkeys(_query_words(problem)))
        select = "SELECT rowid FROM entries WHERE entries MATCH ? ORDER BY bm25(entries) LIMIT ?"
        found = database.execute(select, (query, limit)) if query else ()
        return [entries[number]["slug"] for (number,) in found]

    return search


PEERS = {"bm25s": bm25s_peer, "tantivy": tantivy_peer, "SQLite FTS5": fts5_peer}
