import { readdirSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { stringify } from 'csv-stringify/sync';
import * as fc from 'fast-check';
import { importCorpus } from '../../../src/training/corpora/import-corpus.js';
import { readMarkup } from '../../../src/training/corpora/switchboard/markup.js';
import { folderOf, imported, labelled, textOf } from './folder.js';
import { hum, wav } from './humming.js';

const call = (...rows: string[][]) => stringify([['act_tag', 'caller', 'text', 'trees'], ...rows]);

/** Each word is `start end word`, and then the other transcript's word if it differs. */
const alignment = (...words: string[]) =>
  words
    .map((text) => text.split(' '))
    .map(([start, end, word, other = word]) => ['id', 'A.1', start, end, '', word, other].join('\t'))
    .join('\n');

const noTimes = { 'sw2999A-ms98-a-penn.text': '' };

test('markup gives sentences across turns, in treebank leaves, with their labels', async () => {
  const { splits } = await imported(
    'switchboard-markup',
    folderOf({
      ...noTimes,
      'sw_0001_2001.utt.csv': call(
        ['sd', 'A', "{D Well, } [ [ I, + I ] can't, + {F uh, } we can't ] <laughter> --", ''],
        ['b', 'B', '# Uh-huh. # /  *[[slash error]]', ''],
        ['+', 'A', '-- (( skate )). / {C But } th-, - /', ''],
        ['qw', 'B', '[ Why, + why not? /', ''],
      ),
      'sw_0002_2002.utt.csv': call(['b', 'A', 'Yes. /', '(INTJ (UH Yes))']),
      'sw_0003_4600.utt.csv': call(['b', 'A', 'Yes. /', '']),
    }),
  );
  expect(Object.keys(splits)).toEqual(['train']);
  expect(splits.train.map(textOf)).toEqual([
    "well, i, i ca n't, uh, we ca n't skate.",
    'uh-huh.',
    'but th-,',
    'why, why not?',
  ]);
  const [first, , , unbalanced] = splits.train;
  expect(first.labels).toEqual({
    marker: [1, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    editingTerm: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0],
    reparandum: [0, 1, 1, 1, 1, 0, 0, 0, 0, 0],
    interruption: [0, 1, 0, 0, 1, 0, 0, 0, 0, 0],
    filler: [0, 0, 0, 0, 0, 1, 0, 0, 0, 0],
    repair: [0, 0, 1, 0, 0, 0, 1, 1, 1, 0],
  });
  expect([labelled(unbalanced, 'reparandum'), unbalanced.question]).toEqual([undefined, 1]);
});

test('markup keeps every word, and finds exactly the words left of a plus, however it nests', async () => {
  // A word is "r" inside a reparandum and "k" outside.
  const markup = (word: string, depth: number): fc.Arbitrary<string> => {
    const nested =
      depth === 0
        ? []
        : [
            fc
              .tuple(markup('r', depth - 1), markup(word, depth - 1))
              .map(([left, right]) => `[ ${left} + ${right} ]`),
            markup(word, depth - 1).map((inner) => `{A ${inner} }`),
          ];
    return fc.array(fc.oneof(fc.constant(word), ...nested), { maxLength: 3 }).map((items) => items.join(' '));
  };
  const findsThem = fc.property(markup('k', 3), (text) => {
    const { words, spans } = readMarkup(text);
    const found = words.map((_, index) =>
      spans.reparanda!.some(({ start, end }) => start <= index && index < end) ? 'r' : 'k',
    );
    expect([words, found]).toEqual(Array(2).fill(text.match(/[rk]/g) ?? []));
  });
  await fc.assert(findsThem, { seed: 1 });
});

const long = "(S (NP (PRP I)) (VP (VBP do) (RB n't) (VP (VB ski) (NP (DT any) (NN more)))) (. .))";
const right = '(INTJ (UH Right) (. .))';
// SwDA's speaker A is on the recording's second channel.
const withTrees = {
  'swda/sw_0001_4600.utt.csv': call(
    ['sd', 'A', "I don't --", long],
    ['b', 'B', 'Right. /', `${right}|||${long}`],
    ['+', 'A', '-- ski any more. /', long],
    ['b', 'B', 'Right. /', right],
  ),
  'times/sw4600A-ms98-a-penn.text': alignment('0 1.6 [silence]', '1.6 2 Right', '2 2 Right ---'),
  'times/sw4600B-ms98-a-penn.text': alignment(
    '0.5 1 I',
    "1 1.5 don't",
    '1.5 2 --- uh',
    '2 2.5 ski',
    '2.5 3.2 any anymore',
    '3.2 3.2 more +++',
  ),
};

test('a tree on several rows is one sentence, and a word said twice is two', async () => {
  const { splits } = await imported('switchboard', folderOf(withTrees));
  expect(splits.dev.map((example) => [example.id, example.speaker, example.acts, textOf(example)])).toEqual([
    ['sw4600_0001', 'A', ['sd', '+'], "i do n't ski any more."],
    ['sw4600_0002', 'B', ['b'], 'right.'],
    ['sw4600_0003', 'B', ['b'], 'right.'],
  ]);
});

test('times are found though the sides are swapped, and a word that was not heard has none', async () => {
  const { splits } = await imported('switchboard', folderOf(withTrees));
  expect(splits.dev.map(({ tokens }) => tokens.map(({ end }) => end))).toEqual([
    [1, expect.any(Number), 1.5, 2.5, 2.8, 3.2],
    [2],
    [null],
  ]);
});

test("with the recordings, each sentence has the frames of its own speaker's channel", async () => {
  const first = hum(4, [{ start: 1.6, end: 2, fromHz: 200, toHz: 200 }]);
  const second = hum(4, [
    { start: 0.5, end: 1.5, fromHz: 100, toHz: 100 },
    { start: 2, end: 3.2, fromHz: 130, toHz: 130 },
  ]);
  const { splits, warnings } = await imported('switchboard', folderOf(withTrees), {
    audio: folderOf({ 'sw04600.wav': wav(first, second) }),
  });
  const voicedAt = (sentence: number, seconds: number) => {
    const { startSeconds, values } = splits.dev[sentence].frames!;
    return values[Math.round((seconds - startSeconds) * 100) * 6] > 0;
  };
  expect(warnings).toEqual([]);
  expect([voicedAt(0, 1.3), voicedAt(0, 1.8), voicedAt(1, 1.3), voicedAt(1, 1.8)]).toEqual([
    true,
    false,
    false,
    true,
  ]);
});

test('a call that is in the folder twice is refused, and nothing is written', async () => {
  const source = folderOf({
    ...withTrees,
    'copy/sw_0001_4600.utt.csv': withTrees['swda/sw_0001_4600.utt.csv'],
  });
  const out = folderOf();
  await expect(importCorpus('switchboard', { source, out, warn: () => {} })).rejects.toThrow(
    'holds sw4600 twice',
  );
  expect(readdirSync(out)).toEqual([]);
});

test('a call that a spreadsheet has saved again reads the same', async () => {
  const saved = 'Act_Tag; Caller; Text\r\n;;\r\nsd; A; We, uh, won. /\nb; B; "Good. /"\r\n';
  const { splits } = await imported(
    'switchboard-markup',
    folderOf({ ...noTimes, 'sw_0001_2001.utt.csv': saved }),
  );
  expect(splits.train.map(textOf)).toEqual(['we, uh, won.', 'good.']);
});
