"""A plain BiLSTM span parser in PyTorch, for speed alone: its weights are random, which does not change its work.

span_peer.py SENTENCES prints {"seconds": …} for the batched network and CKY. Start-up, features and the building
of trees are not timed.
"""

import json
import sys
import time
from collections import Counter

import torch
from torch import nn

BATCH_TOKENS = 3000
HIDDEN, SPAN_WIDTH, LABELS = 256, 192, 244
# (rows, width) for the word, suffix, prefix, pause before and pause after.
EMBEDDINGS = [(14000, 128), (3000, 32), (3000, 32), (8, 8), (8, 8)]
# The log duration, and 12 repeat flags in each direction.
NUMERIC_FEATURES = 25


class SpanParser(nn.Module):
    def __init__(self):
        super().__init__()
        self.embeddings = nn.ModuleList(nn.Embedding(*shape) for shape in EMBEDDINGS)
        inputs = sum(width for _, width in EMBEDDINGS) + NUMERIC_FEATURES
        self.lstm = nn.LSTM(inputs, HIDDEN, num_layers=2, bidirectional=True, batch_first=True)
        self.left = nn.Linear(2 * HIDDEN, SPAN_WIDTH)
        self.right = nn.Linear(2 * HIDDEN, SPAN_WIDTH)
        self.labels = nn.Sequential(nn.LayerNorm(SPAN_WIDTH), nn.ReLU(True), nn.Linear(SPAN_WIDTH, LABELS))

    def forward(self, ids, numbers):
        """Scores each label of each span, with the spans in the order of torch.triu_indices."""
        states, _ = self.lstm(torch.cat([embed(x) for embed, x in zip(self.embeddings, ids)] + [numbers], -1))
        fenceposts = torch.cat([states[:, :-1, :HIDDEN], states[:, 1:, HIDDEN:]], -1)
        starts, ends = torch.triu_indices(fenceposts.shape[1], fenceposts.shape[1], 1)
        return self.labels(self.left(fenceposts)[:, starts] + self.right(fenceposts)[:, ends])


def cky(scores, length):
    """Returns each sentence's best score, with the label and split of every span."""
    best, labels = scores.max(-1)
    size = length + 1
    starts, ends = torch.triu_indices(size, size, 1)
    chart = scores.new_zeros(len(scores), size, size)
    chart[:, starts, ends] = best - scores[..., 0]
    splits = []
    for width in range(2, size):
        shape = (len(scores), size - width, width - 1)
        left = chart.as_strided(shape, (size * size, size + 1, 1), 1)
        right = chart.as_strided(shape, (size * size, size + 1, size), size + width)
        inside, split = (left + right).max(-1)
        chart.diagonal(width, 1, 2).add_(inside)
        splits.append(split)
    return chart[:, 0, length], labels, splits


@torch.inference_mode()
def main(sentences_path):
    with open(sentences_path) as lines:
        sentences_by_length = Counter(len(line.split()) for line in lines)
    parser = SpanParser().eval()
    seconds = 0
    for length, count in sentences_by_length.items():
        per_batch = max(1, BATCH_TOKENS // length)
        for first in range(0, count, per_batch):
            shape = (min(per_batch, count - first), length + 2)
            ids = [torch.randint(rows, shape) for rows, _ in EMBEDDINGS]
            numbers = torch.rand(*shape, NUMERIC_FEATURES)
            started = time.perf_counter()
            cky(parser(ids, numbers), length)
            seconds += time.perf_counter() - started
    print(json.dumps({"seconds": seconds}))


if __name__ == "__main__":
    torch.set_num_threads(1)
    main(sys.argv[1])
