// `prosody words` beside the Wavelet Prosody Toolkit's own outputs.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { correlation } from '../../src/evaluation/agreement.js';
import { measureWordProsody } from '../../src/prosody/words.js';
import { readTranscript } from '../../src/core/documents/read.js';

/** Pearson's r over all the words. `toolkit` is a checkout of the toolkit. */
export async function agreementWithToolkit(
  toolkit: string,
  usePhones: boolean,
): Promise<{ words: number; prominence: number; boundary: number }> {
  const references = join(toolkit, 'test/resources/libritts');
  const ours = [];
  const theirs = [];
  for (const name of readdirSync(references)) {
    const sample = join(toolkit, 'samples/libritts', name.replace('.prom', ''));
    const grid = readFileSync(`${sample}.TextGrid`, 'utf8');
    const transcript = { ...readTranscript(grid), ...(!usePhones && { phones: undefined }) };
    ours.push(...(await measureWordProsody(transcript, { audio: `${sample}.wav` })).words);
    theirs.push(
      ...readFileSync(join(references, name), 'utf8')
        .trim()
        .split('\n')
        .map((line) => line.split('\t')),
    );
  }
  if (ours.map(({ word }) => word).join() !== theirs.map((cells) => cells[3]).join())
    throw new Error('the words differ');
  return {
    words: ours.length,
    prominence: correlation(
      ours.map(({ prominence }) => prominence ?? NaN),
      theirs.map((cells) => Number(cells[4])),
    ),
    boundary: correlation(
      ours.map(({ boundary }) => boundary ?? NaN),
      theirs.map((cells) => Number(cells[5])),
    ),
  };
}
