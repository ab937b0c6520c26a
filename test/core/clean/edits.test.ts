import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { applyDecisions } from '../../../src/core/clean/decisions.js';
import { writeEdited } from '../../../src/core/output/write-edited.js';
import { Parser } from '../../../src/node/parser.js';
import { fakeModel } from '../../support/fake-model.js';
import { read } from '../../support/transcripts.js';

const parser = new Parser(fakeModel);
const timed = (speaker: string, text: string, first = 0) =>
  `${JSON.stringify({ speaker, words: text.split(' ').map((word, at) => ({ word, start: first + at, end: first + at + 0.5 })) })}\n`;

describe('the list of edits', () => {
  test('has the removals, and then what mends their gaps', async () => {
    const [{ edits }] = await parser.parse('Ida: Uh, b-but we, um, left.');
    expect(edits).toEqual([
      { kind: 'filler', index: 0, offsets: [5, 8], before: 'Uh,', after: '' },
      { kind: 'reparandum', index: 1, offsets: [9, 14], before: 'b-but', after: 'but', part: [0, 2] },
      { kind: 'filler', index: 3, offsets: [19, 22], before: 'um,', after: '' },
      { kind: 'capital', index: 1, offsets: [9, 14], before: 'but', after: 'But', mends: true },
      { kind: 'mark', index: 2, offsets: [15, 18], before: 'we,', after: 'we', mends: true },
    ]);
  });

  const word = fc.constantFrom(
    'Um,',
    'um',
    'uh.',
    'we',
    'We',
    'over',
    'over,',
    'left.',
    '"Uh,',
    'no"',
    'b-b-but',
    'we—uh—they',
    '[laughs]',
    '\n',
  );
  const text = fc.array(word, { maxLength: 20, size: 'max' }).map((words) => words.join(' '));

  test('gives the clean text when it is applied by offsets, from the library and from JSON alike', async () => {
    const property = fc.property(text, async (spoken) => {
      const sentences = await parser.parse(spoken);
      const printed = (await parser.format(spoken, { format: 'jsonl' })).split('\n').filter(Boolean);
      expect(printed.map((line) => JSON.parse(line))).toEqual(sentences);
      const last = new Map(sentences.flatMap(({ edits }) => edits).map((edit) => [edit.index, edit]));
      let edited = spoken;
      for (const { offsets, after } of [...last.values()].sort((a, b) => b.index - a.index))
        edited = edited.slice(0, offsets![0]) + after + edited.slice(offsets![1]);
      expect(edited.match(/\S+/g)).toEqual((await parser.clean(spoken)).match(/\S+/g));
    });
    await fc.assert(property, { seed: 1 });
  });

  test('is made again exactly when the user decides nothing, and is empty when they keep everything', async () => {
    const property = fc.property(text, async (spoken) => {
      const transcript = read(spoken, { from: 'text' });
      const sentences = await parser.parse(transcript);
      expect(applyDecisions(transcript, sentences, new Map())).toEqual(sentences);
      const decisions = new Map(sentences.flatMap(({ words }) => words.map(({ index }) => [index, false])));
      expect(await writeEdited(transcript, sentences, { format: 'same', decisions })).toBe(spoken);
    });
    await fc.assert(property, { seed: 1 });
  });
});

test.each([
  [[[0, false]], 'Uh, we left today.\n'],
  [[[2, false]], 'We, um, left today.\n'],
  [[[4, true]], 'We left.\n'],
] as [[number, boolean][], string][])('the decisions %j are mended to %j', async (decisions, expected) => {
  const transcript = read('Uh, we, um, left today.');
  expect(
    await writeEdited(transcript, await parser.parse(transcript), { decisions: new Map(decisions) }),
  ).toBe(expected);
});

test('sentences of another transcript are refused', async () => {
  await expect(writeEdited(read('one'), await parser.parse('two'))).rejects.toThrow(
    'not those of this transcript',
  );
});

test.each([
  [{ only: 'fillers' }, 'We we sang bye bye.'],
  [{ only: 'repairs' }, 'Um, we sang bye.'],
  [{ keep: ['Bye bye'] }, 'We sang bye bye.'],
  [{ keep: ['um', 'bye now'] }, 'Um, we sang bye.'],
] as const)('with %j', async (options, expected) => {
  expect(await parser.clean('Um, we we sang bye bye.', options)).toBe(expected);
});

describe('cuts', () => {
  test('have a row for each removed stretch, which a spreadsheet takes for text', async () => {
    const call = timed('=Ida', 'We, uh, we left, um.') + timed('Jon', 'B-but why?', 9);
    expect(await parser.clean(read(call), { format: 'cuts' })).toBe(
      'start,end,kind,speaker,text\n0,1.5,reparandum,\'=Ida,"We, uh,"\n4,4.5,filler,\'=Ida,um.\n,,reparandum,Jon,B-\n',
    );
  });

  test('are given no times by guesswork', async () => {
    const warnings: string[] = [];
    const cues = read('00:01.000 --> 00:02.000\nUm.\n\n00:03.000 --> 00:05.000\nWe uh left early.');
    expect(await parser.clean(cues, { format: 'cuts', onWarning: (text) => warnings.push(text) })).toBe(
      'start,end,kind,speaker,text\n1,2,filler,,Um.\n,,filler,,uh\n',
    );
    expect(warnings).toEqual([expect.stringContaining('1 of 2 cuts have no times')]);
  });
});

test('clean text names the speakers only if there are several, however late the second comes', async () => {
  const first = timed('Ida', 'Um, hello.').repeat(2000);
  expect(await parser.clean(read(first))).toBe(Array(2000).fill('Hello.').join('\n'));
  expect(await parser.clean(read(first + timed('Jon', 'Hi.')))).toBe(
    `${'Ida: Hello.\n'.repeat(2000)}Jon: Hi.`,
  );
});
