import { expect, test } from '@jest/globals';
import { automaticTone } from '../../src/prosody/tones/automatic-tones.js';
import { writeModelFolder } from '../../src/node/model-folder.js';
import { writeSsml } from '../../src/prosody/tones/ssml.js';
import { Parser } from '../../src/node/parser.js';
import { readThematicity } from '../../src/prosody/thematicity/brackets.js';
import { predictTones, predictTonesFromThematicity } from '../../src/prosody/tones.js';
import { countSyllables } from '../../src/core/tokenise/syllables.js';
import { toneFeatures } from '../../src/prosody/tones/features.js';
import { growToneTree } from '../../src/prosody/tones/train.js';
import { fakeModel } from '../support/fake-model.js';
import { temporaryFolder } from '../support/temporary-folder.js';

// It tags every word as a noun.
const parser = new Parser(fakeModel);
const tonesOf = async (text: string, model?: string) =>
  (await predictTonesFromThematicity(readThematicity(text), { parser, model })).flatMap(({ words }) =>
    words.map(({ tone }) => tone),
  );
const spoken = (text: string) => {
  const [sentence] = readThematicity(text);
  return { ...sentence, syntax: sentence.words.map(() => ({ tag: 'NN', role: 'other' })) };
};

test('by rule a theme rises, a rheme falls and a specifier stays low', async () => {
  expect(await tonesOf('{[Last Monday]SP1, [two young bakers]T1 [were selling fresh bread.]R1}P1')).toEqual([
    'L*',
    'HL%',
    'L*+H',
    'stressed',
    'LH%',
    'unstressed',
    'H*',
    'stressed',
    'LL%',
  ]);
  expect(await tonesOf('{[More bread?]R1}P1')).toEqual(['H*', 'LH%']);
});

test('marks that stand alone keep their rows and have no tone', async () => {
  expect(await tonesOf("{[— Bread]T1 [doesn't keep ?]R1}P1\n{[…]R1}P1\n{[Yes]R1}P1")).toEqual([
    null,
    'L*+H',
    'H*',
    'LH%',
    null,
    null,
    'LL%',
  ]);
});

test('a transcript keeps its speakers, spellings and times', async () => {
  const words = [
    { word: "DON'T", start: 1, end: 1.2 },
    { word: 'go.', start: 1.2, end: 1.5 },
  ];
  expect(await predictTones([{ speaker: 'A', words }], { parser })).toEqual([
    {
      brackets: "{[DON'T go.]R1}P1",
      words: ['H*', 'LL%'].map((tone, at) => ({
        ...words[at],
        speaker: 'A',
        sentence: 1,
        tone,
        thematicity: 'P1/R1',
      })),
    },
  ]);
});

test('a transcript in another language is refused', async () => {
  const german = { language: 'de', stretches: [{ words: [{ word: 'um' }] }] };
  await expect(predictTones(german)).rejects.toThrow('German');
});

test('an embedded word has features for each level', () => {
  expect(toneFeatures(spoken('{[Ann]T1 [knows {[the oven]T1 [broke]R1}P2]R1}P1'), true)[3]).toEqual({
    position: 3,
    wordsLeft: 1,
    syllables: 2,
    function: 'other',
    partOfSpeech: 'NN',
    proposition: 'P2',
    embedding: 1,
    level1: 'R',
    level2: 'T',
    level3: '',
    spans: 4,
    spanPosition: 3,
    positionInSpan: 1,
    wordsLeftInSpan: 0,
  });
});

test('a saved tree follows where the theme ends, if it was grown with thematicity', async () => {
  const examples = [1, 2, 3].map((theme) => ({
    ...spoken(`{[${'a '.repeat(theme)}]T1 [${'a '.repeat(5 - theme)}]R1}P1`),
    derived: [],
    readings: [[0, 1, 2, 3, 4].map((at) => (at === theme - 1 ? 'LH%' : at === 4 ? 'LL%' : 'stressed'))],
  }));
  const rises = async (thematicity: boolean) => {
    const folder = temporaryFolder();
    await writeModelFolder(folder, {
      config: { kind: 'tones', tree: growToneTree(examples, { thematicity, minLeaf: 1 }) },
      weights: new Map(),
    });
    return Promise.all(
      ['[a]T1 [a a a a]R1', '[a a a]T1 [a a]R1'].map(async (text) =>
        (await tonesOf(text, folder)).indexOf('LH%'),
      ),
    );
  };
  expect(await rises(true)).toEqual([0, 2]);
  expect(new Set(await rises(false)).size).toBe(1);
});

test("SSML keeps the user's words as text", async () => {
  const ssml = writeSsml(
    await predictTonesFromThematicity(readThematicity('{[R&D x<y,]T1 [ended]R1}P1'), { parser }),
  );
  expect(ssml.replace(/ (pitch|contour)="[^"]*"/g, '').split('\n')[2]).toBe(
    '<s><prosody>R&amp;D</prosody> <prosody>x&lt;y,</prosody><break strength="weak"/> <prosody>ended</prosody></s>',
  );
});

test('syllables are counted from the spelling', () => {
  expect(
    ['the', 'baked', 'table', 'wanted', 'changes', 'cases.', 'Monday', 'hmm'].map(countSyllables),
  ).toEqual([1, 1, 2, 2, 2, 2, 2, 1]);
});

test.each([
  ['stressed', {}],
  ['unstressed', { seconds: 0.1 }],
  ['H*', { pitch: 1 }],
  ['L*', { pitch: -1 }],
  ['L*+H', { peakAt: 0.9 }],
  ['HL%', { pauseSeconds: 0.3, pitch: 1 }],
  ['LH%', { pauseSeconds: 0.3, peakAt: 0.9 }],
  ['LL%', { seconds: 0.7, quietestAt: 1, intensitySpreadDb: 12, pitch: NaN }],
])('the automatic label %s follows from %j', (tone, change) => {
  const plain = {
    seconds: 0.3,
    pauseSeconds: 0,
    pitch: 0,
    pitchSpreadSemitones: 2,
    intensitySpreadDb: 4,
    peakAt: 0.2,
    quietestAt: 0,
  };
  expect(automaticTone('bread', { ...plain, ...change }, false)).toBe(tone);
});
