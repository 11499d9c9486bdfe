"""all-MiniLM-L6-v2, the model that the table learns to imitate."""

import hashlib
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_BATCH = 64
_KEPT_TOGETHER = 10_000


class Teacher:
    """Its answers are kept in `folder`, since they are nearly all of the generator's time."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
        self._model = AutoModel.from_pretrained(MODEL, revision=REVISION, dtype=torch.bfloat16)

    def pieces(self) -> list[str]:
        """Its words and word pieces; "##" starts a piece that continues a word."""
        numbers = self._tokenizer.get_vocab()
        return sorted(numbers, key=numbers.__getitem__)

    def embed(self, texts: list[str]) -> Any:
        """A unit vector for each text."""
        starts = range(0, len(texts), _KEPT_TOGETHER)
        return np.vstack([self._kept(texts[start : start + _KEPT_TOGETHER]) for start in starts])

    def _kept(self, texts: list[str]) -> Any:
        name = hashlib.sha256("\n".join(texts).encode()).hexdigest()[:16]
        kept = self._folder / f"{name}.npy"
        if not kept.exists():
            np.save(kept, self._run(texts).astype(np.float16))
        return np.load(kept).astype(np.float32)

    def _run(self, texts: list[str]) -> Any:
        # Texts of one length share a batch, so none is padded.
        ids = self._tokenizer(texts, truncation=True, max_length=256)["input_ids"]
        vectors = np.zeros((len(texts), self._model.config.hidden_size), np.float32)
        for length in sorted(set(map(len, ids))):
            rows = [row for row, pieces in enumerate(ids) if len(pieces) == length]
            for start in range(0, len(rows), _BATCH):
                batch = rows[start : start + _BATCH]
                with torch.inference_mode():
                    output = self._model(input_ids=torch.tensor([ids[row] for row in batch]))
                vectors[batch] = output.last_hidden_state.float().mean(1).numpy()
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
