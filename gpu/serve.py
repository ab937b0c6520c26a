"""Answers the calls of src/training/gpu/. A message is two lengths, JSON, and tensors in the safetensors format."""

import json
import struct
import sys
import warnings

import onnx
import safetensors.torch
import torch
from operators import DEVICE, Graph

LENGTHS = struct.Struct("<II")

graphs = []
stored = {}


def store(tensors):
    stored.update(tensors)
    return {}


def fetch(_, keys):
    return {key: stored[key] for key in keys if key in stored}


def load(tensors):
    graphs.append(Graph(onnx.load_from_string(tensors["model"].cpu().numpy().tobytes()).graph))
    return {}


def outputs_of(feeds, graph, weights):
    return graphs[graph].run(feeds | {name: stored[key] for name, key in weights.items()})


@torch.no_grad()
def run(feeds, graph, weights):
    return outputs_of(feeds, graph, weights)


def moments(keys, name):
    for key in keys:
        if f"{key}:{name}" not in stored:
            stored[f"{key}:{name}"] = torch.zeros_like(stored[key])
    return [stored[f"{key}:{name}"] for key in keys]


def step(feeds, graph, weights, loss, lookups, clipNorm, updates, adam):
    """As in src/core/tensor/training-step.ts, which works out each parameter's `kept` share and `stride`."""
    keys = list(updates)
    values = [stored[key].requires_grad_() for key in keys]
    outputs = outputs_of(feeds, graph, weights)
    reached = torch.autograd.grad(outputs[loss], values + [outputs[each["vectors"]] for each in lookups])
    gradients = [gradient.contiguous() for gradient in reached[: len(keys)]]
    means, squares = moments(keys, "mean"), moments(keys, "square")
    with torch.no_grad():
        unread = {each["table"]: stored[each["table"]].new_ones(len(stored[each["table"]]), 1) for each in lookups}
        for each in lookups:
            unread[each["table"]].index_fill_(0, outputs[each["ids"]].reshape(-1).long(), 0)
        tables = [(rows, stored[key + part]) for key, rows in unread.items() for part in ("", ":mean", ":square")]
        before = [table.clone() for _, table in tables]

        dense = [gradient for key, gradient in zip(keys, gradients) if key not in unread]
        norm = torch.nn.utils.get_total_norm(dense + [each.contiguous() for each in reached[len(keys) :]])
        gradients = torch._foreach_div(gradients, (norm / clipNorm).clamp(min=1))
        torch._foreach_lerp_(means, gradients, 1 - adam["meanDecay"])
        torch._foreach_mul_(squares, adam["squareDecay"])
        torch._foreach_addcmul_(squares, gradients, gradients, 1 - adam["squareDecay"])
        deviations = torch._foreach_sqrt(squares)
        torch._foreach_add_(deviations, adam["epsilon"])
        torch._foreach_mul_(values, [update["kept"] for update in updates.values()])
        torch._foreach_addcdiv_(values, means, deviations, [-update["stride"] for update in updates.values()])

        for (rows, table), old in zip(tables, before):
            table.lerp_(old, rows)
        stored["loss"] = outputs[loss].detach()


def on_device(tensor):
    return tensor.pin_memory().to(DEVICE, non_blocking=True) if DEVICE.type == "cuda" else tensor.clone()


def answer(tensors):
    copies = {name: each.detach().to("cpu", copy=True).contiguous() for name, each in tensors.items()}
    payload = safetensors.torch.save(copies)
    sys.stdout.buffer.write(LENGTHS.pack(0, len(payload)))
    sys.stdout.buffer.write(payload)
    sys.stdout.buffer.flush()


def main():
    torch.set_num_threads(1)
    torch.set_float32_matmul_precision("high" if DEVICE.type == "cuda" else "highest")
    warnings.filterwarnings("ignore", "RNN module weights are not part of single contiguous chunk")
    calls = {call.__name__: call for call in (store, fetch, load, run)}
    while lengths := sys.stdin.buffer.read(LENGTHS.size):
        text, payload = map(sys.stdin.buffer.read, LENGTHS.unpack(lengths))
        arguments = json.loads(text)
        name = arguments.pop("call")
        if name == "step":
            # The caller builds its next batch meanwhile.
            answer({})
        tensors = {key: on_device(tensor) for key, tensor in safetensors.torch.load(payload).items()}
        if name == "step":
            step(tensors, **arguments)
        else:
            answer(calls[name](tensors, **arguments))


main()
