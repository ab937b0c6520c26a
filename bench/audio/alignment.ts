// Usage: npx tsx bench/audio/alignment.ts SAMPLES   Aligns the samples' words, and compares them with their TextGrids.
import { quantiles } from '../../src/core/audio/statistics.js';
import { boundaryErrors, TIMED_SAMPLES } from './boundaries.js';

const errors = await boundaryErrors(process.argv[2], TIMED_SAMPLES);
const [median, ninetieth] = quantiles(errors, 0.5, 0.9).map((seconds) => Math.round(seconds * 1000));
console.log(`${errors.length} boundaries: median error ${median} ms, 90th percentile ${ninetieth} ms`);
