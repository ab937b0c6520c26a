// How far aligned word boundaries are from those of reference TextGrids.
import { join } from 'node:path';
import { attachAudio } from '../../src/node/audio/attach-recording.js';
import { isTimed } from '../../src/core/audio/intervals.js';
import { readText } from '../../src/node/read-text.js';
import { readTranscript } from '../../src/core/documents/read.js';

/** The English samples that have a recording and word times, each with its tier of words. */
export const TIMED_SAMPLES: readonly (readonly [path: string, tier?: string])[] = [
  ...['003', '010', '012', '015', '022', '023', '057'].map(
    (name) => [`emu-tobi/msajc${name}`, 'Text'] as const,
  ),
  ['small-english/mfa/cold_corpus'],
  ['small-english/polyglotdb/acoustic_corpus'],
  ['wavelet-toolkit/samples/libritts/7127_75947_000010_000000'],
  ['wavelet-toolkit/samples/libritts/LJ050-0276'],
  ['wavelet-toolkit/samples/libritts/LJ050-0277'],
];

/** The error in seconds of every start and end. A lost word's is infinite. */
export async function boundaryErrors(folder: string, samples: typeof TIMED_SAMPLES): Promise<number[]> {
  const errors: number[] = [];
  for (const [path, tier] of samples) {
    const { stretches } = readTranscript(await readText(join(folder, `${path}.TextGrid`)), { tier });
    const gold = stretches
      .flatMap(({ words }) => words.filter(isTimed))
      .filter(({ word }) => /\w/.test(word));
    const { transcript } = await attachAudio(
      { stretches: [{ words: gold.map(({ word }) => ({ word })) }] },
      join(folder, `${path}.wav`),
    );
    transcript.stretches[0].words.forEach(({ start, end }, index) =>
      errors.push(
        Math.abs((start ?? Infinity) - gold[index].start),
        Math.abs((end ?? Infinity) - gold[index].end),
      ),
    );
  }
  return errors;
}
