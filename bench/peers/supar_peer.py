"""SuPar's CRF constituency parser with a BiLSTM encoder.

supar_peer.py train TREES MODEL CPU_MINUTES        supar_peer.py parse MODEL SENTENCES
"""

import os
import sys
import time

# SuPar's model files are pickles, which this script itself wrote.
os.environ["TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD"] = "1"

import torch
from supar import CRFConstituencyParser
from supar.utils import Dataset

PEAK_LEARNING_RATE = 0.003
# Smaller than SuPar's three layers of 400, so that it is faster and learns more in the time.
SHAPE = dict(encoder="lstm", feat=["char"], n_lstm_layers=2, n_lstm_hidden=200, n_span_mlp=200, n_label_mlp=64)
DROPOUT = dict(embed_dropout=0.15, encoder_dropout=0.15, mlp_dropout=0.15)


def batches_until_deadline(loader, optimiser, cpu_seconds):
    """Repeats the data, while the learning rate falls to zero over the CPU time that is left."""
    words = 0
    while True:
        for batch in loader:
            left = 1 - time.process_time() / cpu_seconds
            if left <= 0:
                print(f"Trained on {words} words")
                return
            optimiser.param_groups[0]["lr"] = PEAK_LEARNING_RATE * left
            words += sum(len(sentence.words) for sentence in batch.sentences)
            yield batch


def train(trees_path, model_path, cpu_minutes):
    torch.manual_seed(1)
    parser = CRFConstituencyParser.build(model_path, build=True, train=trees_path, embed=None, **SHAPE, **DROPOUT)
    parser.args.update(dict(mbr=False, update_steps=1, clip=5.0))
    parser.optimizer = torch.optim.Adam(parser.model.parameters(), betas=(0.9, 0.9))
    parser.scheduler = torch.optim.lr_scheduler.ExponentialLR(parser.optimizer, 1)
    loader = Dataset(parser.transform, trees_path).build(1000, 32, shuffle=True).loader
    parser._train(batches_until_deadline(loader, parser.optimizer, 60 * float(cpu_minutes)))
    parser.save(model_path)


def parse(model_path, sentences_path):
    parser = CRFConstituencyParser.load(model_path)
    with open(sentences_path) as lines:
        sentences = [line.split() for line in lines]
    for sentence in parser.predict(sentences, buckets=32, mbr=False, verbose=False).sentences:
        print(sentence)


torch.set_num_threads(1)
{"train": train, "parse": parse}[sys.argv[1]](*sys.argv[2:])
