// Operations on evenly sampled signals. NaN marks a missing sample.

/** Convolves with a symmetric kernel, given from its centre outwards. `edges` says what lies outside. */
export function convolve(signal: Float64Array, half: Float64Array, edges: 'hold' | 'mirror'): Float64Array {
  const { length } = signal;
  const margin = half.length - 1;
  const outside = (at: number): number => {
    if (edges === 'hold') return signal[at < 0 ? 0 : length - 1];
    const folded = (at < 0 ? -1 - at : at) % (2 * length);
    return signal[folded < length ? folded : 2 * length - 1 - folded];
  };
  const padded = new Float64Array(length + 2 * margin + 3);
  padded.set(signal, margin);
  for (let step = 0; step < margin; step++) {
    padded[margin - 1 - step] = outside(-1 - step);
    padded[margin + length + step] = outside(length + step);
  }
  const kernel = Float64Array.from({ length: 2 * margin + 1 }, (_, tap) => half[Math.abs(tap - margin)]);
  const result = new Float64Array(length + 3);
  // Four outputs at a time share each load, which nearly halves the time of the wavelet transform.
  for (let at = 0; at < length; at += 4) {
    let sum0 = 0,
      sum1 = 0,
      sum2 = 0,
      sum3 = 0;
    let x0 = padded[at],
      x1 = padded[at + 1],
      x2 = padded[at + 2];
    for (let tap = 0; tap < kernel.length; tap++) {
      const weight = kernel[tap];
      const x3 = padded[at + tap + 3];
      sum0 += weight * x0;
      sum1 += weight * x1;
      sum2 += weight * x2;
      sum3 += weight * x3;
      x0 = x1;
      x1 = x2;
      x2 = x3;
    }
    result[at] = sum0;
    result[at + 1] = sum1;
    result[at + 2] = sum2;
    result[at + 3] = sum3;
  }
  return result.subarray(0, length);
}

/** A moving average under a Hamming window about `width` samples wide. */
export function smooth(signal: Float64Array, width: number): Float64Array {
  const margin = Math.max(1, Math.floor(Math.min(width, signal.length) / 2));
  const half = Float64Array.from(
    { length: margin + 1 },
    (_, k) => 0.54 + 0.46 * Math.cos((Math.PI * k) / margin),
  );
  const total = 2 * half.reduce((sum, weight) => sum + weight) - half[0];
  return convolve(
    signal,
    half.map((weight) => weight / total),
    'mirror',
  );
}

/** Calls `visit` with the known samples on each side of each gap: -1 or the length at the signal's ends. */
export function forEachGap(signal: Float64Array, visit: (before: number, after: number) => void): void {
  let before = -1;
  for (let at = 0; at <= signal.length; at++) {
    if (Number.isNaN(signal[at])) continue;
    if (at > before + 1) visit(before, at);
    before = at;
  }
}

/** Joins the known samples by straight lines, and holds the first and the last. */
export function fillGaps(signal: Float64Array): Float64Array {
  const filled = signal.slice();
  forEachGap(signal, (before, after) => {
    const from = signal[before] ?? signal[after];
    const to = signal[after] ?? from;
    for (let at = before + 1; at < after; at++)
      filled[at] = from + ((to - from) * (at - before)) / (after - before);
  });
  return filled;
}

/** Joins the known samples, which include both ends, by cubics that never overshoot them (PCHIP). */
export function fillGapsSmoothly(signal: Float64Array): Float64Array {
  const knots = [...signal.keys()].filter((at) => !Number.isNaN(signal[at]));
  const widths = knots.slice(1).map((at, k) => at - knots[k]);
  const slopes = widths.map((width, k) => (signal[knots[k + 1]] - signal[knots[k]]) / width);
  const tangents = knots.map((_, k) => {
    if (k === 0 || k === slopes.length) return slopes[Math.max(0, k - 1)];
    if (slopes[k - 1] * slopes[k] <= 0) return 0;
    const [left, right] = [2 * widths[k] + widths[k - 1], widths[k] + 2 * widths[k - 1]];
    return (left + right) / (left / slopes[k - 1] + right / slopes[k]);
  });
  const filled = signal.slice();
  widths.forEach((width, k) => {
    for (let step = 1; step < width; step++) {
      const share = step / width;
      const bend = (tangents[k] - slopes[k]) * (1 - share) - (tangents[k + 1] - slopes[k]) * share;
      filled[knots[k] + step] = signal[knots[k]] + step * (slopes[k] + (1 - share) * bend);
    }
  });
  return filled;
}

/** The value at a fractional position, on the straight line between its neighbours. */
export function valueAt(signal: ArrayLike<number>, position: number): number {
  const clamped = Math.max(0, Math.min(signal.length - 1, position));
  const below = Math.floor(clamped);
  return signal[below] + (clamped - below) * (signal[Math.ceil(clamped)] - signal[below]);
}
