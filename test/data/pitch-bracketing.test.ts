// From a user's trees, times and recordings to a parser that hears, on synthesised speech.
// "old men and women" has two bracketings here, with the same words, times and loudness.
import { join } from 'node:path';
import { beforeAll, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import type { Feature } from '../../src/core/model/features/features.js';
import { Parser } from '../../src/node/parser.js';
import { defineRecipe } from '../../src/training/recipe.js';
import { trainParser } from '../../src/training/train-parser.js';
import { folderOf, imported } from '../training/corpora/folder.js';
import { hum, wav } from '../training/corpora/humming.js';

const WORD_SECONDS = 0.3;
const PHRASE_SECONDS = 1.5;
const TEST_PHRASES = 40;

const noun = fc.constantFrom('men', 'women', 'dogs', 'cats');
const wording = fc.tuple(fc.constantFrom('old', 'young', 'tall'), noun, fc.constant('and'), noun);

/** Each wording is said both ways. Pitch rises through the first noun where a phrase ends there, and otherwise falls. */
async function talk(phraseCount: number, voiceHz: number, seed: number) {
  const phrases = (await fc.sample(wording, { numRuns: phraseCount / 2, seed })).flatMap((words) =>
    [true, false].map((closes) => ({ words, closes })),
  );
  const wobble = await fc.sample(fc.noBias(fc.integer({ min: 90, max: 110 })), {
    numRuns: phraseCount * 4,
    seed,
  });
  const said = phrases.map(({ words, closes }, phrase) =>
    words.map((word, position) => {
      const start = 1 + phrase * PHRASE_SECONDS + position * WORD_SECONDS;
      const middleHz = (voiceHz * wobble[phrase * 4 + position]) / 100;
      const rise = position === 1 ? 1.15 ** (closes ? 1 : -1) : 1;
      return { word, start, end: start + WORD_SECONDS, fromHz: middleHz / rise, toHz: middleHz * rise };
    }),
  );
  const trees = phrases.map(({ words: [adjective, first, , second], closes }) =>
    closes
      ? `(TOP (NP (NP (JJ ${adjective}) (NNS ${first})) (CC and) (NP (NNS ${second}))))`
      : `(TOP (NP (JJ ${adjective}) (NNS ${first}) (CC and) (NNS ${second})))`,
  );
  const stretches = said.map((words) => ({
    words: words.map(({ word, start, end }) => ({ word, start, end })),
  }));
  return { trees, stretches, audio: wav(hum(1 + phraseCount * PHRASE_SECONDS, said.flat())) };
}

const untagged = (tree: string) => tree.replace(/\(\S+ (\w+)\)/g, '$1');

let data: string;

beforeAll(async () => {
  const files = {};
  for (const voiceHz of [110, 210]) {
    const { trees, stretches, audio } = await talk(64, voiceHz, voiceHz);
    files[`${voiceHz}.mrg`] = trees.join('\n');
    files[`${voiceHz}.jsonl`] = stretches.map((stretch) => JSON.stringify(stretch)).join('\n');
    files[`${voiceHz}.wav`] = audio;
  }
  const source = folderOf(files);
  const { out, warnings } = await imported('penn', source, { audio: source });
  expect(warnings).toEqual([]);
  data = out;
}, 300_000);

/** How many phrases in a new voice get exactly their brackets from a small model with the paper's decoder. */
async function rightTrees(features: Feature[]) {
  const recipe = defineRecipe({
    architecture: {
      encoder: { features, kind: 'residual', width: 32, layers: 1, units: 16, dropout: 0 },
      attention: {
        layers: 1,
        units: 32,
        embeddingSize: 16,
        attentionSize: 16,
        location: true,
        guided: false,
        dropout: 0,
      },
    },
    train: [{ file: 'train.jsonl.gz' }],
    epochs: 25,
    batchTokens: 128,
    learningRate: 0.01,
    augment: false,
  });
  const model = join(folderOf(), 'model');
  await trainParser(recipe, { data, out: model, threads: 1 });
  const { trees, stretches, audio } = await talk(TEST_PHRASES, 160, 1);
  const sentences = await (
    await Parser.load({ model })
  ).parse(stretches, { audio, asIs: true, decoder: 'attention' });
  return sentences.filter(({ tree }, index) => untagged(tree) === untagged(trees[index])).length;
}

test('the CNN learns a bracketing that only pitch shows', async () => {
  expect(await rightTrees(['pause', 'duration', 'contour'])).toBe(TEST_PHRASES);
}, 300_000);

test('words, pauses and durations get it right half the time', async () => {
  expect(await rightTrees(['pause', 'duration'])).toBe(TEST_PHRASES / 2);
}, 300_000);
