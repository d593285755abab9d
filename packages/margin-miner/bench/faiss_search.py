"""The peer of search.ts: FAISS's exact index, searched once in each direction as LASER's miner does."""

import json
import sys
import time

import faiss
import numpy as np


def main(folder: str, dimensions: int, k: int, threads: int) -> None:
    faiss.omp_set_num_threads(threads)
    source, target = (np.fromfile(f"{folder}/{name}", "<f4").reshape(-1, dimensions) for name in ("source", "target"))
    start = time.perf_counter()
    found = []
    for queries, rows in ((source, target), (target, source)):
        index = faiss.IndexFlatIP(dimensions)
        index.add(rows)
        found.append(index.search(queries, k)[1])
    seconds = time.perf_counter() - start
    np.concatenate(found).astype("<i4").tofile(f"{folder}/neighbours")
    print(json.dumps({"version": faiss.__version__, "seconds": seconds}))


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
