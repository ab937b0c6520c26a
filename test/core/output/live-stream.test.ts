import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import type { LiveUpdate } from '../../../src/core/index.js';
import { Parser } from '../../../src/node/parser.js';
import { fakeModel, writingModel } from '../../support/fake-model.js';

const parser = new Parser(writingModel);
const said = (speaker: string, start: number, text: string) => ({
  speaker,
  words: text
    .split(' ')
    .map((word, at) => ({ word, start: start + at * 0.25, end: start + (at + 1) * 0.25 })),
});
const textsOf = ({ settled, pending }: LiveUpdate) =>
  [settled, pending].map((list) => list.map(({ clean }) => clean));

test('a sentence is pending while it is spoken, and settles a few words after its end', async () => {
  const live = parser.live({ punctuate: true });
  expect(textsOf(await live.add('we we left'))).toEqual([[], ['We left']]);
  expect(textsOf(await live.add(['over']))).toEqual([[], ['We left over']]);
  expect(textsOf(await live.add('then john'))).toEqual([['We left over.'], ['Then John']]);
  expect(textsOf(await live.end())).toEqual([['Then John.'], []]);
  await expect(live.add('more')).rejects.toThrow('has ended');
});

test('a long sentence is pending in parts that read as one, and settles whole', async () => {
  const live = parser.live({ punctuate: true });
  const words = Array.from({ length: 70 }, (_, at) => `w${at}`);
  let update;
  for (const word of words) update = await live.add(word);
  const [settled, pending] = textsOf(update);
  const text = `W${words.join(' ').slice(1)}`;
  expect([settled, pending.length, pending.join(' ')]).toEqual([[], 3, text]);
  expect(textsOf(await live.end())).toEqual([[`${text}.`], []]);
});

test('a partial addition is replaced by the next, and settles nothing', async () => {
  const live = parser.live();
  await live.add('we');
  expect(textsOf(await live.add('laughed over a b c d', { partial: true }))).toEqual([
    [],
    ['we laughed over', 'a b c d'],
  ]);
  expect(textsOf(await live.add('left', { partial: true }))).toEqual([[], ['we left']]);
  expect(textsOf(await live.add('lift', { endOfTurn: true }))).toEqual([['we lift'], []]);
  await live.add('good bye', { partial: true });
  expect(textsOf(await live.end())).toEqual([['good bye'], []]);
});

test("a recogniser's own full stop settles a sentence at once, and a removed opening leaves its capital", async () => {
  const splitsAtCommas = new Parser({
    ...fakeModel,
    sentenceEnds: async (windows) =>
      windows.map(({ tokens }) => Float32Array.from(tokens, (token) => Number(token.punctuation !== ''))),
  });
  expect(textsOf(await splitsAtCommas.live().add('Uh, we left.'))).toEqual([['', 'We left.'], []]);
});

test("one speaker's open sentence does not hold back another's", async () => {
  const live = parser.live();
  await live.add(said('A', 0, 'what i mean'));
  expect(textsOf(await live.add(said('B', 0.5, 'yes'), { endOfTurn: true }))).toEqual([
    ['yes'],
    ['what i mean'],
  ]);
});

describe('silence', () => {
  test('settles a sentence, and sooner if it sounds finished', async () => {
    const live = parser.live();
    await live.add(said('A', 0, 'we went to'));
    await live.add(said('B', 0, 'it is over'));
    expect(textsOf(await live.advance(0.9))[0]).toEqual([]);
    expect(textsOf(await live.advance(2.5))).toEqual([['it is over'], ['we went to']]);
    expect(textsOf(await live.add(said('B', 4, 'so')))).toEqual([['we went to'], ['so']]);
  });

  test('is not assumed of a channel that lags, or of someone with a partial result open', async () => {
    const live = parser.live();
    await live.add(said('C', 9, 'and'));
    await live.add(said('C', 9.25, 'then'), { partial: true });
    for (let second = 0; second < 8; second++) {
      expect((await live.add(said('A', 10 + second, `a${second}`))).settled).toEqual([]);
      expect((await live.add(said('B', 5 + second, `b${second}`))).settled).toEqual([]);
    }
  });

  test("is measured in the others' words where there are no times", async () => {
    const live = parser.live();
    await live.add({ speaker: 'A', words: ['hello'] });
    expect(textsOf(await live.add({ speaker: 'B', words: [...'abcdefghij'] }))[0]).toEqual(['hello']);
  });
});

test('every final word settles exactly once and in order, even if no call is awaited', async () => {
  const addition = fc.record({
    speaker: fc.constantFrom('A', 'B'),
    words: fc.array(fc.constantFrom('we', 'uh', 'over', 'left.', "don't", '[door', 'slams]', ','), {
      maxLength: 5,
    }),
    gap: fc.constantFrom(0, 0, 1, 5, -60),
    how: fc.constantFrom({}, {}, { partial: true }, { endOfTurn: true }),
  });
  await fc.assert(
    fc.property(fc.array(addition, { maxLength: 25 }), async (some) => {
      const live = parser.live({ punctuate: true });
      const all = [...some, ...['A', 'B'].map((speaker) => ({ speaker, words: [], gap: 0, how: {} }))];
      let now = 0;
      const calls = all.map(({ speaker, words, gap, how }) =>
        live.add(
          { speaker, words: words.map((word) => ({ word, start: (now += gap), end: (now += 0.3) })) },
          how,
        ),
      );
      const settled = (await Promise.all([...calls, live.end()])).flatMap((update) => update.settled);
      for (const name of ['A', 'B'])
        expect(
          settled
            .filter(({ speaker }) => speaker === name)
            .flatMap(({ words }) => words.map(({ word }) => word)),
        ).toEqual(
          all
            .filter(({ speaker, how }) => speaker === name && !('partial' in how))
            .flatMap(({ words }) => words),
        );
    }),
    { seed: 1, numRuns: 80 },
  );
});

test('the work for a word stays bounded, however long the speech goes on with no end and however many speak', async () => {
  let [longest, mostPending] = [0, 0];
  const live = new Parser({
    ...fakeModel,
    sentenceEnds: (windows) => (
      (longest = Math.max(longest, windows[0].tokens.length)),
      fakeModel.sentenceEnds(windows)
    ),
  }).live({ assumeLanguage: 'en' });
  for (let count = 0; count < 300; count++) await live.add([`w${count}`]);
  expect(longest).toBeLessThan(120);
  for (let count = 0; count < 100; count++)
    mostPending = (await live.add({ speaker: `s${count}`, words: ['hi'] }, { partial: true })).pending.length;
  expect(mostPending).toBe(64);
});

test('bad input is refused, and the stream goes on', async () => {
  expect(() => parser.live({ treshold: 1 } as never)).toThrow('unknown option "treshold"');
  const live = parser.live();
  await live.add('we');
  await expect(live.add({ words: [{}] } as never)).rejects.toThrow('expected a word');
  await expect(live.add('x', { final: true } as never)).rejects.toThrow('unknown option "final"');
  await expect(live.advance(NaN)).rejects.toThrow('number of seconds');
  await expect(live.add('x '.repeat(2001), { partial: true })).rejects.toThrow(
    'over the limit of 2,000 words',
  );
  expect(textsOf(await live.add('left', { endOfTurn: true }))[0]).toEqual(['we left']);
});
