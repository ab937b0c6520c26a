// The plain level of a signal every 10 ms.

/** The power of the 10 ms that start at each frame's centre, without any constant offset, and that offset. */
export function hopPowers(
  samples: Int16Array | Float32Array,
  hop: number,
): Record<'powers' | 'means', Float32Array> {
  const powers = new Float32Array(Math.ceil(samples.length / hop));
  const means = new Float32Array(powers.length);
  for (let frame = 0; frame < powers.length; frame++) {
    const first = frame * hop;
    const end = Math.min(samples.length, first + hop);
    let sum = 0;
    let squares = 0;
    for (let index = first; index < end; index++) {
      const value = samples[index];
      sum += value;
      squares += value * value;
    }
    const mean = (means[frame] = sum / (end - first));
    powers[frame] = Math.max(0, squares / (end - first) - mean * mean);
  }
  return { powers, means };
}

/** How far the same 10 ms stray from their mean. */
export function hopPeaks(samples: Int16Array, means: Float32Array, hop: number): Float32Array {
  return means.map((mean, frame) => {
    const end = Math.min(samples.length, (frame + 1) * hop);
    let lowest = samples[frame * hop];
    let highest = lowest;
    for (let index = frame * hop; index < end; index++) {
      // Sign bits in place of branches, which the processor would often guess wrong.
      const below = samples[index] - lowest;
      const above = highest - samples[index];
      lowest += below & (below >> 31);
      highest -= above & (above >> 31);
    }
    return Math.max(highest - mean, mean - lowest);
  });
}

export function powerAround(powers: Float32Array, frame: number): number {
  return (
    (powers[frame - 1] ?? 0) + powers[frame] + 0.2 * ((powers[frame - 2] ?? 0) + (powers[frame + 1] ?? 0))
  );
}
