"""Okapi BM25: a document scores for each word of the query that it has, and rare words score most."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

LENGTH_PENALTY = 0.75  # BM25's b


class Index:
    """`saturation` is BM25's k1: the higher, the more a repeated word counts."""

    def __init__(self, documents: Iterable[list[str]], saturation: float) -> None:
        self._saturation = saturation
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)  # by word, then by document
        self._weights: dict[str, tuple[NDArray[np.intp], NDArray[np.float64]]] = {}
        lengths = []
        for number, words in enumerate(documents):
            lengths.append(len(words))
            for word, count in Counter(words).items():
                self._counts[word][number] = count
        self._lengths = np.array(lengths)
        self._mean_length = sum(lengths) / max(1, len(lengths))

    def scores(self, query: list[str]) -> NDArray[np.float64]:
        """One score per document. A word that the query repeats counts each time."""
        scores = np.zeros(len(self._lengths))
        for word in query:
            if word in self._counts:
                documents, weights = self._weights_of(word)
                scores[documents] += weights
        return scores

    def _weights_of(self, word: str) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        """The documents that have the word, and what it adds to the score of each."""
        if word not in self._weights:
            documents = np.array(list(self._counts[word]))
            counts = np.array(list(self._counts[word].values()))
            rarity = math.log((len(self._lengths) - len(documents) + 0.5) / (len(documents) + 0.5) + 1)
            length = 1 - LENGTH_PENALTY + LENGTH_PENALTY * self._lengths[documents] / self._mean_length
            weights = rarity * (counts * (self._saturation + 1)) / (counts + self._saturation * length)
            self._weights[word] = documents, weights
        return self._weights[word]
