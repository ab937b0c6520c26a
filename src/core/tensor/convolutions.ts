// Convolutions for inference alone, over signals of the shape [length, channels].
import type { Tensor } from './graph.js';
import { gatherRows, reshape, swapAxes, widthOf, withAxis } from './shaping.js';

/** Each row is `width` neighbouring rows side by side, so a linear layer over them is a strided convolution. */
export function patches(x: Tensor, width: number, stride: number): Tensor {
  const count = Math.floor(((x.shape[0] as number) - width) / stride) + 1;
  if (width === stride && count * width === x.shape[0]) return reshape(x, [count, width * widthOf(x)]);
  const rows = Int32Array.from(
    { length: count * width },
    (_, index) => Math.floor(index / width) * stride + (index % width),
  );
  return reshape(gatherRows(x, x.graph.constant(rows, [rows.length], 'int32')), [count, width * widthOf(x)]);
}

/** Keeps the length. The filters are [channels, channels / groups, width], as PyTorch has them. */
export function groupedConvolution(x: Tensor, filters: Tensor): Tensor {
  const [channels, groupChannels, width] = filters.shape as number[];
  const signals = withAxis(swapAxes(x, 0, 1), 0);
  const result = x.graph.apply('Conv', [signals, filters], {
    shape: signals.shape,
    attributes: { group: channels / groupChannels, pads: [Math.floor(width / 2), Math.ceil(width / 2) - 1] },
  });
  return swapAxes(reshape(result, [channels, x.shape[0]]), 0, 1);
}
