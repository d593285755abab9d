"""Writes what Python Transformers does with google/flan-t5-small, for flan-t5.real.test.ts. Needs torch and transformers."""

import json
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

TEXTS = [
    "Translate to German: Take one tablet twice a day with food.",
    "Rewrite in plain words: The patient denies dyspnea, orthopnea and paroxysmal nocturnal cough.",
    "What does the kidney do?",
    "Summarize: " + "The wound was cleaned, closed with six stitches and covered, and she went home that evening. " * 9,
]
tokenizer = AutoTokenizer.from_pretrained("google/flan-t5-small")
model = AutoModelForSeq2SeqLM.from_pretrained("google/flan-t5-small", dtype=torch.float32).eval()
cases = []
for text in TEXTS:
    inputs = tokenizer(text, return_tensors="pt")
    greedy, beams = (model.generate(**inputs, num_beams=count, max_new_tokens=60) for count in (1, 4))
    # Log probabilities are logits less one number for each position.
    logits = model(**inputs, decoder_input_ids=greedy[:, :-1]).logits[0].log_softmax(-1)
    cases.append({
        "text": text,
        "greedy": greedy[0, 1:].tolist(),
        "beams": beams[0, 1:].tolist(),
        "lastEvery2000th": [round(value, 4) for value in logits[-1, ::2000].tolist()],
    })
Path(__file__).with_suffix(".json").write_text(json.dumps(cases))
