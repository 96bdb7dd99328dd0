"""Words a second of the whole entity stage, against BERT-base in PyTorch on the same contracts.

    python tests/benchmarks/entities_speed.py FILE... [--threads 2] [--no-bert]

Models are loaded before the clock starts. Each contract is read once, so no cache has seen it. BERT reads paragraphs in
batches of similar length, and its time holds no decoding. On a busy machine, trust the figure by CPU time.
"""

import argparse
import time
from pathlib import Path

from klausel.entities import find_entities
from klausel.entities.options import EntityOptions
from klausel.reading import find_clauses, from_text, read

BERT = "google-bert/bert-base-multilingual-cased"
BATCH = 8


def timed(work):
    wall, processor = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - processor


def entity_stage(documents, threads):
    options = EntityOptions(threads=threads)
    for text in (
        "Frau Anna Reuter zahlt am 1. Mai 5 € nach § 3 BGB.",
        "The buyer shall pay the sum of $5 to Acme Inc.",
    ):
        find_entities(from_text(text), (), options)
    outlined = [(document, find_clauses(document)) for document in documents]
    return timed(lambda: [find_entities(document, clauses, options) for document, clauses in outlined])


def bert_base(documents, threads):
    import torch
    from transformers import AutoModelForTokenClassification, AutoTokenizer

    torch.set_num_threads(threads)
    tokenizer, model = AutoTokenizer.from_pretrained(BERT), AutoModelForTokenClassification.from_pretrained(BERT).eval()

    @torch.inference_mode()
    def tag():
        for document in documents:
            texts = sorted((document.text[line.start : line.end] for line in document.paragraphs), key=len)
            for start in range(0, len(texts), BATCH):
                model(**tokenizer(texts[start : start + BATCH], padding=True, truncation=True, return_tensors="pt"))

    return timed(tag)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--no-bert", action="store_true")
    arguments = parser.parse_args()
    documents = [read(path) for path in arguments.files]
    words = sum(len(document.text.split()) for document in documents)
    times = {"entity stage": entity_stage(documents, arguments.threads)}
    if not arguments.no_bert:
        times["BERT-base"] = bert_base(documents, arguments.threads)
    print(f"{words} words, {arguments.threads} threads")
    for name, (wall, processor) in times.items():
        print(f"{name:14}{words / wall:8.0f} words a second{words / processor:8.0f} a CPU second")
    if not arguments.no_bert:
        (wall, processor), (bert_wall, bert_processor) = times.values()
        print(f"{bert_wall / wall:.1f} times as fast, {bert_processor / processor:.1f} times by CPU time")


if __name__ == "__main__":
    main()
