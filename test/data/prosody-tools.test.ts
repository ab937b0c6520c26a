import { expect, test } from '@jest/globals';
import { agreementWithToolkit } from '../../bench/prosody/wavelet-reference.js';
import { readThematicityCorpus } from '../../src/prosody/thematicity/corpus.js';
import { readThematicity, writeThematicity } from '../../src/prosody/thematicity/brackets.js';
import { sharedPath } from '../support/shared.js';

test.each([true, false])(
  'prominence and boundaries follow the Wavelet Prosody Toolkit (phones: %s)',
  async (phones) => {
    const { words, prominence, boundary } = await agreementWithToolkit(
      sharedPath('samples/wavelet-toolkit'),
      phones,
    );
    expect(words).toBe(63);
    expect(prominence).toBeGreaterThan(0.85);
    expect(boundary).toBeGreaterThan(0.8);
  },
);

test('the thematicity corpus has twelve readings of each sentence, and its spans read back as brackets', async () => {
  const corpus = await readThematicityCorpus(sharedPath('corpora/thematicity'));
  expect(corpus).toHaveLength(105);
  for (const { words, spans, readings } of corpus) {
    expect(readings.map(({ length }) => length)).toEqual(Array(12).fill(words.length));
    expect(readThematicity(writeThematicity({ words, spans }))).toEqual([{ words, spans }]);
  }
});
