"""The peers of metrics.ts, which needs sacrebleu and fasttext. Reads one job on standard input."""

import json
import random
import sys
import tempfile
import time
from itertools import zip_longest
from pathlib import Path

import fasttext
from sacrebleu.metrics import BLEU, CHRF, TER

job = json.load(sys.stdin)
if job["name"] == "fasttext":
    random.Random(0).shuffle(job["train"])
    with tempfile.TemporaryDirectory() as folder:
        for part in ("train", "test"):
            Path(folder, part).write_text("".join(job[part]), encoding="utf-8")
        start = time.perf_counter()
        model = fasttext.train_supervised(f"{folder}/train", wordNgrams=2, thread=1, verbose=0)
        seconds = time.perf_counter() - start
        score = model.test(f"{folder}/test")[1]
else:
    metric, streams = {"bleu": BLEU, "chrf": CHRF, "ter": TER}[job["name"]](), list(zip_longest(*job["references"]))
    start = time.perf_counter()
    score = metric.corpus_score(job["outputs"], streams).score
    seconds = time.perf_counter() - start
json.dump({"score": score, "seconds": seconds}, sys.stdout)
