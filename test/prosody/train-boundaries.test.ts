import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { wordsOfLeaves } from '../../src/prosody/boundaries/corpora/english.js';
import { moraeOf } from '../../src/prosody/boundaries/corpora/jsut.js';
import {
  endsMacrosyntacticUnit,
  endsPackage,
  markedUnits,
} from '../../src/prosody/boundaries/corpora/treebanks.js';
import type { ConlluWord } from '../../src/training/corpora/conllu.js';
import { BoundaryNetwork } from '../../src/prosody/boundaries/network.js';
import { samplesOf } from '../../src/prosody/boundaries/training/data.js';
import { bestThreshold } from '../../src/prosody/boundaries/training/threshold.js';
import { languageWeights, trainBoundaries } from '../../src/prosody/boundaries/training/train.js';
import { tokenise } from '../../src/core/tokenise/tokenise.js';

const conlluWord = (form: string, misc = {}) =>
  ({ form, tag: /\w/.test(form) ? 'X' : 'PUNCT', start: 0, end: 1, misc }) as ConlluWord;
const boundariesOf = (units: { boundary: boolean | null }[]) => units.map(({ boundary }) => boundary);

test('in Naija a unit or a pre-nucleus ends a phrase, and a pause or a repair does not', () => {
  const words = '# so < { we || we } # go ?//'.split(' ').map((form) => conlluWord(form));
  expect(boundariesOf(markedUnits(words, endsMacrosyntacticUnit))).toEqual([true, false, false, true]);
});

test("in Rhapsodie a package's last word ends a phrase, and a word outside the annotation is unknown", () => {
  const words = ['Begin', 'In', 'Last', 'Unique', undefined].map((Package) => conlluWord('mot', { Package }));
  expect(boundariesOf(markedUnits(words, endsPackage))).toEqual([false, false, true, true, null]);
});

test("JSUT's phones become morae, and the end of the recording is not scored", () => {
  const phones = ['___', '111', '111', '112', '___', '211', '221', '___'].map(
    ([breath_group, accent_phrase, mora_in_phrase], start) => ({
      utt: 'one',
      start,
      end: start + 1,
      breath_group,
      accent_phrase,
      mora_in_phrase,
    }),
  );
  expect(moraeOf(phones, 10)).toEqual([
    { start: 11, end: 13, boundary: false },
    { start: 13, end: 14, boundary: true },
    { start: 15, end: 16, boundary: true },
    { start: 16, end: 17, boundary: null },
  ]);
});

test("LibriSpeech's contractions are one word, and punctuation ends a phrase", () => {
  const tokens = tokenise(['I', "don't,", 'sir'].map((word, start) => ({ word, start, end: start + 1 })));
  expect(wordsOfLeaves(tokens)).toEqual([
    { start: 0, end: 1, boundary: false },
    { start: 1, end: 2, boundary: true },
    { start: 2, end: 3, boundary: false },
  ]);
});

test('two corpora of one language count as one', () => {
  expect(languageWeights([{ language: 'fr' }, { language: 'en' }, { language: 'en' }])).toEqual([
    0.5, 0.25, 0.25,
  ]);
});

test('the chosen threshold is as good as the best of trying each in turn', async () => {
  const sample = fc.record({ boundary: fc.boolean(), score: fc.nat(5) });
  await fc.assert(
    fc.property(fc.array(sample, { minLength: 1 }), (samples) => {
      const f1 = (least: number) => {
        const found = samples.filter(({ score }) => score >= least);
        return (
          (2 * found.filter(({ boundary }) => boundary).length) /
          (found.length + samples.filter(({ boundary }) => boundary).length)
        );
      };
      const scores = samples.map(({ score }) => score);
      expect(f1(bestThreshold([{ samples, scores }]))).toBeCloseTo(Math.max(...scores.map(f1)));
    }),
    { seed: 1 },
  );
});

test('each corpus keeps its own convention in one model', async () => {
  // One corpus ends its phrases on the long word, and the other on the word after it. Nobody pauses.
  const corpus = (name: string, last: number) => {
    const units = Array.from({ length: 40 }, (_, word) => ({
      start: Math.ceil(word / 4) + word / 4,
      end: Math.ceil((word + 1) / 4) + (word + 1) / 4,
      boundary: word % 4 === last,
    }));
    const samples = samplesOf({ split: 'train', units });
    return { name, language: name, train: samples, dev: samples, test: samples };
  };
  const corpora = [corpus('long', 0), corpus('after', 1)];
  const { config, weights } = await trainBoundaries(
    {
      kind: 'boundaries',
      corpora: [],
      network: { groups: ['duration'], scales: ['z'], context: 1, units: 16 },
      steps: 40,
      learningRate: 0.02,
      weightDecay: 0,
      soundPenalty: 0,
      poorerShare: 0,
      seed: 1,
    },
    corpora,
  );
  const network = await BoundaryNetwork.of(
    { ...config.network, conventions: config.conventions.map(({ name }) => name) },
    weights,
  );
  const found = async (convention: string) =>
    [...(await network.probabilities(corpora[0].test.slice(8, 12), convention))].map(Math.round);
  expect([await found('long'), await found('after')]).toEqual([
    [1, 0, 0, 0],
    [0, 1, 0, 0],
  ]);
});
