import { expect, test } from '@jest/globals';
import type { SpeechModel, Utterance } from '../../../src/core/model/analysis.js';
import type { ParseOptions } from '../../../src/core/parser.js';
import { Parser } from '../../../src/node/parser.js';
import { fakeModel } from '../../support/fake-model.js';
import { notes, recordingOf } from '../../support/sound.js';

const said = (speaker: string, start: number, text: string) => ({
  speaker,
  words: text.split(' ').map((word, at) => ({ word, start: start + at * 0.5, end: start + at * 0.5 + 0.3 })),
});
const call = [said('A', 0, 'So, we left. We'), said('B', 1.9, 'Yes'), said('A', 2.4, 'ran over then hid.')];
const audio = recordingOf(
  notes(
    5,
    call.flatMap(({ words }) => words.map(({ start, end }) => [start, end, 120] as const)),
  ),
);

/** All that the model is shown, and what comes out. */
async function parse(speech: Parameters<Parser['parse']>[0], options: ParseOptions = {}) {
  const shown: unknown[] = [];
  const note = (utterances: readonly Utterance[]) =>
    shown.push(
      ...utterances.map(({ tokens, frames }) => ({
        hasFrames: frames !== undefined,
        tokens: tokens.map(({ text, start, end, punctuation, capitalised, otherWordsNext }) => [
          text,
          start,
          end,
          punctuation,
          capitalised,
          otherWordsNext,
        ]),
      })),
    );
  const model: SpeechModel = {
    ...fakeModel,
    sentenceEnds: (windows) => (note(windows), fakeModel.sentenceEnds(windows)),
    analyse: (sentences, own) => (note(sentences), fakeModel.analyse(sentences, own)),
  };
  return { shown, sentences: await new Parser(model).parse(speech, options) };
}

const changed = (change: (word: (typeof call)[0]['words'][0]) => { word: string }) =>
  call.map(({ speaker, words }) => ({ speaker, words: words.map(change) }));

test.each([false, true])(
  'without times, the model sees untimed words and the output keeps the times (asIs %s)',
  async (asIs) => {
    const { shown, sentences } = await parse(call, { without: ['times'], audio, asIs });
    expect(shown).toEqual(
      (
        await parse(
          changed(({ word }) => ({ word })),
          { asIs },
        )
      ).shown,
    );
    expect([sentences[0].words[1], sentences[0].leaves[1]]).toMatchObject(
      Array(2).fill({ start: 0.5, end: 0.8 }),
    );
  },
);

test('without punctuation, the model sees no marks or capitals and the output keeps them', async () => {
  const { shown, sentences } = await parse(call, { without: ['punctuation'] });
  const bare = changed((one) => ({ ...one, word: one.word.toLowerCase().replace(/\W/, '') }));
  expect(shown).toEqual((await parse(bare)).shown);
  expect(sentences[0].clean).toBe('So, we left. We ran over');
});

test('without audio, the recording changes nothing', async () => {
  expect(await parse(call, { without: ['audio'], audio })).toEqual(await parse(call));
  expect((await parse(call, { audio })).shown).not.toEqual((await parse(call)).shown);
});

test('an unknown input is refused', async () => {
  await expect(parse(call, { without: ['pitch' as 'audio'] })).rejects.toThrow(
    'a list of times, audio, punctuation',
  );
});

test.each([
  [18, 18],
  [10, 0],
])('where %d of 20 words have times, sentences are found with %d of them', async (timed, heard) => {
  let starts: (number | null)[] = [];
  const parser = new Parser({
    ...fakeModel,
    sentenceEnds: (windows) => (
      (starts = windows[0].tokens.map(({ start }) => start)),
      fakeModel.sentenceEnds(windows)
    ),
  });
  const words = Array.from({ length: 20 }, (_, at) => ({
    word: 'so',
    ...(at < timed && { start: at, end: at + 0.5 }),
  }));
  const [sentence] = await parser.parse(words);
  expect(starts.filter((start) => start !== null)).toHaveLength(heard);
  expect(sentence.words[1].start).toBe(1);
});
