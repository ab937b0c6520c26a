"""Runs the float graphs that speechtree builds, in PyTorch. It knows operators, and nothing of the models."""

import functools
import operator

import numpy as np
import onnx
import torch
import torch.nn.functional as F

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
TYPES = {onnx.TensorProto.FLOAT: torch.float32, onnx.TensorProto.INT32: torch.int32}


def is_size(value):
    """Sizes stay in NumPy, since reading one back from the GPU would wait for all its work."""
    return isinstance(value, np.ndarray)


@functools.cache
def gate_order(directions, units):
    """Sorts each direction's input, output, forget and candidate sums into PyTorch's order for one wide LSTM."""
    rows = torch.arange(directions * 4 * units).view(directions, 4, units)[:, [0, 2, 3, 1]]
    return torch.eye(rows.numel())[rows.transpose(0, 1).flatten()].to(DEVICE)


def recur(sums, recurrent):
    steps, directions, batch, _ = sums.shape
    units = recurrent.shape[1]
    order = gate_order(directions, units)
    start = sums.new_zeros(1, batch, directions * units)
    matrices = [order, order @ torch.block_diag(*recurrent).T]
    inputs = sums.transpose(1, 2).reshape(steps, batch, -1)
    outputs, *_ = torch.lstm(inputs, (start, start), matrices, False, 1, 0.0, True, False, False)
    return outputs.view(steps, batch, directions, units).transpose(1, 2)


def expand(x, shape):
    return x.expand(shape.tolist()) if torch.is_tensor(x) else torch.full(shape.tolist(), x, device=DEVICE)


def concat(*parts, axis):
    return np.concatenate(parts) if is_size(parts[0]) else torch.cat(parts, axis)


def standardise(x, _gain, _bias, epsilon):
    return F.layer_norm(x, x.shape[-1:], eps=epsilon)


OPERATORS = {
    "Add": operator.add,
    "Cast": lambda x, to: x.item() if is_size(x) else x.to(TYPES[to]),
    "Clip": torch.clamp,
    "Concat": concat,
    "ConstantOfShape": lambda shape: torch.zeros(shape.tolist(), device=DEVICE),
    "Conv": F.conv1d,
    "Div": operator.truediv,
    "Equal": torch.eq,
    "Erf": torch.erf,
    "Expand": expand,
    "Gather": lambda table, ids: table.index_select(0, ids.reshape(-1)).view(*ids.shape, table.shape[1]),
    "Identity": lambda x: x,
    "InstanceNormalization": standardise,
    "LayerNormalization": standardise,
    "LogSoftmax": lambda x: x.log_softmax(-1),
    "MatMul": torch.matmul,
    "Mod": torch.remainder,
    "Mul": operator.mul,
    "Range": lambda *limits: torch.arange(*limits, dtype=torch.int32, device=DEVICE),
    "Recur": recur,
    "ReduceMax": lambda x, axes: x.amax(axes.tolist(), keepdim=True),
    "ReduceSum": lambda x, axes: x.sum(axes.tolist(), keepdim=True),
    "Relu": torch.relu,
    "Reshape": lambda x, shape: x.reshape([size or x.shape[axis] for axis, size in enumerate(shape.tolist())]),
    "Shape": lambda x, start, end: np.array(x.shape[start:end]),
    "Sigmoid": torch.sigmoid,
    "Slice": lambda x, _start, _end, axes, _step: x.flip(axes.tolist()),  # Only ever to reverse an axis.
    "Softmax": lambda x: x.softmax(-1),
    "Softplus": F.softplus,
    "Split": lambda x, sizes, axis: x.split(sizes.tolist(), axis),
    "Sub": operator.sub,
    "Tanh": torch.tanh,
    "Transpose": lambda x, perm: x.permute(perm),
}


def constant_of(initializer):
    array = onnx.numpy_helper.to_array(initializer)
    if array.dtype == np.int64:
        return array
    return array.item() if array.ndim == 0 else torch.tensor(array, device=DEVICE)


class Graph:
    def __init__(self, proto):
        self.inputs = [value.name for value in proto.input]
        self.outputs = [value.name for value in proto.output]
        self.constants = {each.name: constant_of(each) for each in proto.initializer}
        self.nodes = [self.prepare(node) for node in proto.node]

    def prepare(self, node):
        attributes = {each.name: onnx.helper.get_attribute_value(each) for each in node.attribute}
        if node.op_type == "Scan":
            run = functools.partial(self.scan, Graph(attributes["body"]), attributes["num_scan_inputs"])
        else:
            run = functools.partial(OPERATORS[node.op_type], **attributes)
        return run, list(node.input), list(node.output)

    def scan(self, body, sequence_count, *inputs):
        states, collected = inputs[:-sequence_count], []
        for slices in zip(*inputs[-sequence_count:]):
            self.values.update(zip(body.inputs, (*states, *slices)))
            results = body.run_on(self.values)
            states = results[: len(states)]
            collected.append(results[len(states) :])
        return (*states, *map(torch.stack, zip(*collected)))

    def run_on(self, values):
        self.values = values
        for run, inputs, outputs in self.nodes:
            result = run(*[values[name] for name in inputs])
            if len(outputs) == 1:
                values[outputs[0]] = result
            else:
                values.update(zip(outputs, result))
        self.values = None
        return [values[name] for name in self.outputs]

    def run(self, feeds):
        return dict(zip(self.outputs, self.run_on(self.constants | feeds)))
