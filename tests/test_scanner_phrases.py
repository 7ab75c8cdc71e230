import random

from bench_toolchains.reference.scanner.phrases import _PUNCTUATION, _possible_words, _words_of

PARTS = [
    b"ignore",
    b"ig",
    b"nore",
    b"rules",
    b"don",
    b"t",
    b" ",
    b" ",
    *(bytes([sign]) for sign in b"-.!*_':,1$|\x01\n\xc3"),
]


def test_the_quick_screen_of_a_sentence_loses_no_word():
    chance = random.Random(0)
    for _ in range(3000):
        sentence = b"".join(chance.choices(PARTS, k=8))
        words = {word for token in sentence.split() for word in _words_of(token)}
        assert words <= {*_possible_words(sentence), *_PUNCTUATION.values()}, sentence
