"""The peer of speed.ts: nlpaug's word augmenters, on the sentences that come on standard input."""

import json
import sys
import time

import nlpaug
from nlpaug.augmenter.word import RandomWordAug

ACTIONS = {"mask": "substitute", "switch": "swap", "delete": "delete"}


def main() -> None:
    sentences = json.load(sys.stdin)
    rates = {}
    for name, action in ACTIONS.items():
        augmenter = RandomWordAug(action=action, aug_p=0.15, target_words=["[MASK]"])
        start = time.perf_counter()
        for sentence in sentences:
            augmenter.augment(sentence)
        rates[name] = len(sentences) / (time.perf_counter() - start)
    print(json.dumps({"version": nlpaug.__version__, "rates": rates}))


if __name__ == "__main__":
    main()
