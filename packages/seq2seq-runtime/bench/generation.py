"""The Python peers of generation.ts. Reads its settings on standard input, and prints the results as JSON."""

import json
import sys
import tempfile
import time

import ctranslate2
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

MODEL = "google/flan-t5-small"
job = json.load(sys.stdin)
torch.set_num_threads(job["threads"])
tokenizer = AutoTokenizer.from_pretrained(MODEL)
model = AutoModelForSeq2SeqLM.from_pretrained(MODEL, dtype=torch.float32).eval()


def decode(ids):
    return tokenizer.decode(ids, skip_special_tokens=True, clean_up_tokenization_spaces=False)


def timed(system, beams, run):
    run(job["texts"][:4])
    start = time.perf_counter()
    outputs = run(job["texts"])
    return {"system": system, "beams": beams, "seconds": time.perf_counter() - start, "outputs": outputs}


def transformers_run(beams):
    def run(texts):
        order = sorted(range(len(texts)), key=lambda i: -len(tokenizer.encode(texts[i])))
        outputs = {}
        for start in range(0, len(order), job["batch"]):
            batch = order[start : start + job["batch"]]
            inputs = tokenizer([texts[i] for i in batch], padding=True, return_tensors="pt")
            with torch.inference_mode():
                ids = model.generate(**inputs, num_beams=beams, max_new_tokens=job["tokens"])
            outputs.update(zip(batch, map(decode, ids)))
        return [outputs[i] for i in range(len(texts))]

    return run


def ctranslate2_run(translator, beams):
    def run(texts):
        sources = [tokenizer.convert_ids_to_tokens(tokenizer.encode(text)) for text in texts]
        found = translator.translate_batch(
            sources, max_batch_size=job["batch"], beam_size=beams, max_decoding_length=job["tokens"]
        )
        return [decode(tokenizer.convert_tokens_to_ids(one.hypotheses[0])) for one in found]

    return run


results = [timed("Transformers", beams, transformers_run(beams)) for beams in (1, 4)]
with tempfile.TemporaryDirectory() as folder:
    ctranslate2.converters.TransformersConverter(MODEL).convert(folder, force=True)
    for precision in ("float32", "int8"):
        translator = ctranslate2.Translator(folder, compute_type=precision, intra_threads=job["threads"])
        results += [timed(f"CTranslate2 {precision}", beams, ctranslate2_run(translator, beams)) for beams in (1, 4)]
json.dump(results, sys.stdout)
