"""The peer of approximate.ts: an IVF index of each side, probed just enough to reach a recall on a sample."""

import sys
import time

import faiss
import numpy as np

LISTS = 2048
SAMPLE = 1500


def main(folder: str, dimensions: int, k: int, threads: int, recall: float) -> None:
    faiss.omp_set_num_threads(threads)
    source, target = (np.fromfile(f"{folder}/{name}", "<f4").reshape(-1, dimensions) for name in ("source", "target"))
    for way, queries, rows in (("forward", source, target), ("backward", target, source)):
        start = time.perf_counter()
        index = faiss.index_factory(dimensions, f"IVF{LISTS},Flat", faiss.METRIC_INNER_PRODUCT)
        index.train(rows)
        index.add(rows)
        building = time.perf_counter() - start

        # Choosing nprobe is not timed.
        sample = np.ascontiguousarray(queries[:: len(queries) // SAMPLE])
        exact = faiss.knn(sample, rows, k, faiss.METRIC_INNER_PRODUCT)[1]
        low, high = 1, LISTS // 4
        while low < high:
            index.nprobe = (low + high) // 2
            found = index.search(sample, k)[1]
            enough = (exact[:, :, None] == found[:, None, :]).any(2).mean() >= recall
            low, high = (low, index.nprobe) if enough else (index.nprobe + 1, high)
        index.nprobe = low

        start = time.perf_counter()
        cosines, indices = index.search(queries, k)
        searching = time.perf_counter() - start
        indices.astype("<i4").tofile(f"{folder}/{way}.indices")
        cosines.tofile(f"{folder}/{way}.cosines")
        print(f"FAISS {faiss.__version__} {way}: nprobe {low}, build {building:.1f} s, search {searching:.1f} s", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:5]), float(sys.argv[5]))
