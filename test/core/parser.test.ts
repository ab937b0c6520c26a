import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import chunk from 'lodash-es/chunk.js';
import type { SpeechModel, Utterance } from '../../src/core/model/analysis.js';
import { Parser } from '../../src/node/parser.js';
import { type Sentence, treeOf } from '../../src/core/parse/sentence.js';
import { readTree } from '../../src/core/tree/brackets.js';
import { fakeModel } from '../support/fake-model.js';

const parser = new Parser(fakeModel);
const texts = (sentences: Sentence[]) =>
  sentences.map(({ words }) => words.map(({ word }) => word).join(' '));
const turn = (speaker: string, start: number, text: string) => ({
  speaker,
  words: text.split(' ').map((word, at) => ({ word, start: start + at * 0.5, end: start + at * 0.5 + 0.25 })),
});
const numbered = (count: number) => Array.from({ length: count }, (_, at) => `w${at}`);

async function collect<Item>(items: AsyncIterable<Item>) {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

async function heardBy(speech: Parameters<Parser['parse']>[0], options = {}) {
  const heard: Utterance[] = [];
  const analyse: SpeechModel['analyse'] = (sentences, how) => (
    heard.push(...sentences),
    fakeModel.analyse(sentences, how)
  );
  await new Parser({ ...fakeModel, analyse }).parse(speech, options);
  return heard.map(({ tokens }) => tokens);
}

describe('a sentence', () => {
  test('has its tree, labels, repairs, times and probabilities', async () => {
    const [sentence] = await parser.parse(turn('A', 1, 'We, uh, we’re gonna?'));
    expect(sentence).toMatchObject({
      speaker: 'A',
      start: 1,
      end: 2.75,
      tree: "(TOP (S (EDITED (NN we)) (UH uh) (NN we) (NN 're) (NN gon) (NN na)))",
      clean: 'We’re gonna?',
      question: true,
      repairs: [
        {
          type: 'revision',
          reparandum: [0, 0],
          interruption: { after: 0, time: 1.25 },
          repair: [2, 2],
        },
      ],
      nodes: [
        { label: 'S', leaves: [0, 6], words: [0, 3], start: 1, end: 2.75, probability: 0.75 },
        { label: 'EDITED', leaves: [0, 1], words: [0, 0], start: 1, end: 1.25, probability: 0.75 },
      ],
    });
    expect(
      sentence.words.map(({ word, disfluency, probability }) => [word, disfluency, probability]),
    ).toEqual([
      ['We,', 'reparandum', 0.9],
      ['uh,', 'filler', 0.9],
      ['we’re', null, 0.1],
      ['gonna?', null, 0.1],
    ]);
    expect(treeOf(sentence)).toEqual(readTree(sentence.tree));
  });

  test('keeps blank words, noise and bare punctuation out of its tree, but not out of its words', async () => {
    const words = ['(sighs)', 'a', '', '\n', 'b', '???'];
    const [sentence] = await parser.parse(words);
    expect(sentence.tree).toBe('(TOP (S (NN a) (NN b)))');
    expect(sentence.words.map(({ word }) => word)).toEqual(words);
  });

  test('of noise alone still has a tree', async () => {
    expect((await parser.parse('(Music)'))[0].tree).toBe('(TOP (X (XX -LRB-music-RRB-)))');
  });
});

describe('sentence ends', () => {
  test('a backchannel does not cut a sentence, and is evidence for the model', async () => {
    const call = [turn('A', 0, 'we went to'), turn('B', 1.2, 'uh-huh'), turn('A', 2, 'the coast')];
    expect(texts(await parser.parse(call))).toEqual(['we went to the coast', 'uh-huh']);
    expect((await heardBy(call))[0].map((token) => token.otherWordsNext)).toEqual([0, 0, 1, 0, null]);
  });

  test('a sentence runs on into the next line only where the times show it', async () => {
    expect(texts(await parser.parse('we went to\nthe coast'))).toHaveLength(2);
    expect(texts(await parser.parse([turn('A', 0, 'we went to'), turn('A', 20, 'the coast')]))).toHaveLength(
      2,
    );
    expect(texts(await parser.parse([turn('A', 9, 'we went to'), turn('A', 0, 'the coast')]))).toHaveLength(
      2,
    );
    const cues = [
      { start: 0, end: 1, words: [{ word: 'the' }] },
      { start: 1, end: 2, words: [{ word: 'coast' }] },
    ];
    expect(await parser.parse(cues)).toMatchObject([
      { clean: 'the coast', words: [{ end: 1, estimated: true }, {}] },
    ]);
  });

  test('calls that follow each other in one input do not hear each other', async () => {
    const call = [turn('A', 0, 'we went to the coast'), turn('B', 1.2, 'right')];
    const counts = async (speech: typeof call) =>
      (await heardBy(speech)).map((tokens) => tokens.map((token) => token.otherWordsNext));
    expect(await counts([...call, ...call])).toEqual([...(await counts(call)), ...(await counts(call))]);
  });

  test('speech in which the model finds no end is still split, with every word kept', async () => {
    const sentences = await parser.parse(numbered(650));
    expect(texts(sentences).join(' ')).toBe(numbered(650).join(' '));
    expect(Math.max(...sentences.map(({ words }) => words.length))).toBe(100);
  });

  test('as is, a line is one sentence, up to a limit', async () => {
    expect(texts(await parser.parse('one. two', { asIs: true }))).toEqual(['one. two']);
    await expect(parser.parse(numbered(1001), { asIs: true })).rejects.toThrow(
      'sentence 1: 1001 words are over the limit of 1000',
    );
  });
});

describe('times', () => {
  test('that run backwards are unknown, with one warning', async () => {
    const warnings: string[] = [];
    const words = [30, 40.5, 32.4, 33, 34, 20].map((start, at) => ({
      word: `w${at}`,
      start,
      end: start + 0.5,
    }));
    const [sentence] = await parser.parse(words, { onWarning: (warning) => warnings.push(warning) });
    expect(sentence.words.map(({ start }) => start)).toEqual([30, null, null, 33, null, null]);
    expect(warnings).toEqual([
      '"w2" at 32.4 s: time runs backwards; the words keep their order, and no pause is measured there',
    ]);
  });

  test('that run backwards between lines are warned of too, unless the clock starts afresh', async () => {
    const warnings: string[] = [];
    for (const start of [32.4, 0.3])
      await parser.parse([turn('A', 40.5, 'one'), turn('A', start, 'two')], {
        onWarning: (text) => warnings.push(text),
      });
    expect(warnings).toEqual([expect.stringContaining('"two" at 32.4 s')]);
  });

  test('that are missing stay unknown, and zero lengths stay numbers', async () => {
    const [tokens] = await heardBy([{ word: "I'm", start: 3.5, end: 3.5 }, { word: '1998' }]);
    expect(tokens.map(({ start, end }) => [start, end])).toEqual([
      [3.5, 3.5],
      [3.5, 3.5],
      [null, null],
    ]);
  });
});

test('a transcript in another language is refused', async () => {
  await expect(parser.clean({ language: 'de', stretches: [turn('A', 0, 'um acht Uhr')] })).rejects.toThrow(
    /German|"de"/,
  );
});

describe('streaming', () => {
  // Its answers depend on where a window lies, so any shift of the windows shows.
  const sensitive = new Parser({
    ...fakeModel,
    sentenceEnds: async (windows) =>
      windows.map(({ tokens }) =>
        Float32Array.from(tokens, (token, at) =>
          Number((at * 7 + tokens.length + (token.otherWordsNext ?? 5)) % 13 === 0),
        ),
      ),
  });
  const spelling = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom('we', "don't", 'uh,', 'b-b-but', 'left.') },
    fc.constantFrom('', ',', '[door', 'slams]', "'the", "kids'"),
  );

  test('words a few at a time give what they give in one call', async () => {
    const step = fc.oneof({ weight: 20, arbitrary: fc.constant(0.3) }, fc.constantFrom(-5, null));
    await fc.assert(
      fc.property(
        fc.array(fc.tuple(spelling, step), { size: 'max', maxLength: 400 }),
        fc.integer({ min: 1, max: 9 }),
        async (items, size) => {
          let now = 0;
          const words = items.map(([word, step]) =>
            step === null ? { word } : { word, start: (now += step), end: now + 0.2 },
          );
          expect(await collect(sensitive.stream(chunk(words, size)))).toEqual(await sensitive.parse(words));
        },
      ),
      { seed: 1, numRuns: 25 },
    );
  });

  test('turns one at a time give what they give in one call: each word once, sentences in order', async () => {
    const anyTurn = fc.tuple(
      fc.constantFrom('A', 'B', 'C'),
      fc.constantFrom(-40, -1, 0, 0, 0, 5),
      fc.array(spelling, { size: 'max', maxLength: 60 }),
    );
    await fc.assert(
      fc.property(fc.array(anyTurn, { size: 'max', maxLength: 25 }), async (items) => {
        let now = 0;
        const turns = items.map(([speaker, gap, words]) =>
          turn(
            speaker,
            (now += gap + (words.length + 1) / 2) - (words.length + 1) / 2,
            ['so', ...words].join(' '),
          ),
        );
        const sentences = await sensitive.parse(turns);
        expect(await collect(sensitive.stream(turns))).toEqual(sentences);
        const words = sentences.flatMap((sentence) => sentence.words).sort((a, b) => a.index - b.index);
        expect(words.map(({ word }) => word)).toEqual(
          turns.flatMap((said) => said.words.map(({ word }) => word)),
        );
        const firsts = sentences.map((sentence) => sentence.words[0].index);
        expect(firsts).toEqual(firsts.toSorted((a, b) => a - b));
        expect((await sensitive.clean(turns, { threshold: 1, speakers: false })).match(/\S+/g) ?? []).toEqual(
          words.map(({ word }) => word).filter(Boolean),
        );
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  test('sentences come while the speaker is still talking', async () => {
    let spoken = 0;
    function* endless() {
      for (;;) yield ++spoken % 10 === 0 ? 'over' : `w${spoken}`;
    }
    const { value } = await parser.stream(endless()).next();
    expect(value.words).toHaveLength(10);
    expect(spoken).toBeLessThan(150);
  });

  test('what came before a fault is delivered first', async () => {
    function* broken() {
      yield turn('A', 0, 'we went');
      throw new Error('line lost');
    }
    const stream = parser.stream(broken());
    expect((await stream.next()).value.clean).toBe('we went');
    await expect(stream.next()).rejects.toThrow('line lost');
  });
});
