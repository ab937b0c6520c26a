import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { writeEdited } from '../../../src/core/output/write-edited.js';
import { toTranscript } from '../../../src/core/to-transcript.js';
import { Parser } from '../../../src/node/parser.js';
import { fakeModel, writingModel } from '../../support/fake-model.js';

const parser = new Parser(writingModel);

test.each([
  ['well i met john over we left', 'Well, I met John over. We left.'],
  ["i'm sure it's john's right", "I'm sure it's John's right?"],
  ['the nhs and its ceos said ok not okay', 'The NHS and its CEOs said OK not okay.'],
  ['we we uh left', 'We we, uh, left.'],
  ['iPhones; well! we met JOHN, right...', 'iPhones; well! We met JOHN, right...'],
  ['it is over, we left', 'It is over, we left.'],
  ['john@example.com left at 9 a.m.', 'john@example.com left at 9 a.m.'],
  ['Ann:  we  left [laughs]\r\n\r\nBob: yes', 'Ann:  We  left. [laughs]\r\n\r\nBob: Yes.'],
  ['um acht uhr kommt er und wir gehen nicht', 'um acht uhr kommt er und wir gehen nicht'],
])('%j is punctuated as %j', async (text, punctuated) => {
  expect(await parser.punctuate(text)).toBe(punctuated);
});

test.each([
  ['uh we we met uh john uh', 'We met John.'],
  ['i i left over uh over it is right', 'I left over. Over. It is right?'],
  ['well uh b-b-but no', 'Well, but no.'],
])('cleaning and punctuating %j gives %j', async (text, cleaned) => {
  expect(await parser.clean(text, { punctuate: true })).toBe(cleaned);
});

test('a question mark, the question flag and the sentence go together, and each change is an edit', async () => {
  const sentences = await parser.parse('it is over am i right', { punctuate: true });
  expect(sentences.map(({ clean, question }) => [clean, question])).toEqual([
    ['It is over.', false],
    ['Am I right?', true],
  ]);
  expect(sentences[0].edits).toEqual([
    { kind: 'capital', index: 0, offsets: [0, 2], before: 'it', after: 'It' },
    { kind: 'mark', index: 2, offsets: [6, 10], before: 'over', after: 'over.' },
  ]);
});

test("the user's own file gains the marks, and a sentence runs on from one cue to the next", async () => {
  const cues = (first: string, second: string) =>
    `1\n00:00:01,000 --> 00:00:02,000\n<i>${first}</i>\n\n2\n00:00:02,000 --> 00:00:03,000\n${second}\n`;
  const transcript = await toTranscript(cues('we met', 'with john'));
  expect(await parser.punctuate(transcript, { format: 'same' })).toBe(cues('We met', 'with John.'));
});

test('a word that the user puts back has its marks', async () => {
  const transcript = await toTranscript('uh we left');
  const sentences = await parser.parse(transcript, { punctuate: true });
  expect(await writeEdited(transcript, sentences, { decisions: new Map([[0, false]]) })).toBe(
    'Uh, we left.\n',
  );
});

test('a model that has not learnt writing gives sentence ends and "I", and says so', async () => {
  const warnings: string[] = [];
  const onWarning = (text: string) => warnings.push(text);
  expect(await new Parser(fakeModel).punctuate('well i met john', { onWarning })).toBe('Well I met john.');
  expect(warnings).toEqual([expect.stringContaining('has not learnt commas or names')]);
});

test('punctuating only ever adds marks and capitals, and every format gives the same clean text', async () => {
  const word = fc.constantFrom(
    ...'we i uh well, over right john nhs. "so" it\'s re- [noise] - ßo gonna 3.5'.split(' '),
  );
  const withoutMarks = (text: string) => text.toLowerCase().replace(/[,.?]( |$)/g, '$1');
  await fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 12 }), async (words) => {
      const text = words.join(' ');
      expect(withoutMarks(await parser.punctuate(text))).toBe(withoutMarks(text));
      const json = JSON.parse(await parser.clean(text, { punctuate: true, format: 'json' }));
      expect(json.text).toBe(await parser.clean(text, { punctuate: true }));
    }),
    { seed: 1, numRuns: 60 },
  );
});
