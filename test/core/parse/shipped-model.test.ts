import { expect, test } from '@jest/globals';
import { Parser } from '../../../src/node/parser.js';

const parser = await Parser.load();

test.each([
  ['fluent text', 'The invoice, as we discussed, was sent on Monday.'],
  ['"you know" in its plain sense', 'please let me know when you know'],
  ['"like" and "well" in their plain sense', 'they like cats and the meeting went really well'],
  ['digits read out', 'my number is two two seven seven nine'],
  ['a doubled "that"', 'she said that that was fine'],
  ['initials that are spelt like a filler', 'She studied at UM and works in the ER.'],
  ['such initials before a comma', 'Take him to the ER, please.'],
  ['an exclamation that starts like a filler', 'Uh oh, the printer broke.'],
  ['emphasis', 'a long long time ago'],
])('cleaning leaves %s alone', async (_, text) => {
  expect((await parser.clean(text)).trimEnd()).toBe(text);
});

test.each([
  ['the pre the presentation starts soon', 'the presentation starts soon'],
  ['WE UM LEFT', 'WE LEFT'],
  ['Um, they, uh, agreed.', 'They agreed.'],
  ['can you can you send me the invoice', 'can you send me the invoice'],
  ['i want a flight to boston uh to denver', 'i want a flight to denver'],
  ['Uh, we, um, left the the keys at home.', 'We left the keys at home.'],
])('"%s" is cleaned to "%s"', async (text, clean) => {
  expect((await parser.clean(text)).trimEnd()).toBe(clean);
});

test('words with no punctuation or times are cut into sentences', async () => {
  const sentences = await parser.parse('we moved here last year do you like it i think it is a nice town');
  expect(sentences.map(({ clean, question }) => [clean, question])).toEqual([
    ['we moved here last year', false],
    ['do you like it', true],
    ['i think it is a nice town', false],
  ]);
});

test("a recogniser's JSON is not taken for speech", async () => {
  await expect(parser.clean(JSON.stringify({ text: 'so so we left' }))).rejects.toThrow('toTranscript');
});

test('a clear break at one place or the other changes most ambiguous trees', async () => {
  const ambiguous = [
    'we sorted | the photos | in the attic',
    'the guard followed | a visitor | with a torch',
    'they sell fresh | bread | and cheese',
    'while she was cooking | slowly | the kitchen filled up',
    'the clerk promised | today | it would arrive',
    'he ran | down | the battery',
    'bring apples | and pears | or plums',
    'i wrote to the owner | of the shop | who lives abroad',
  ];
  const treeOf = async (line: string, bar: number) => {
    let clock = 0;
    const words = line.split(' | ').flatMap((phrase, position) =>
      phrase.split(' ').map((word, at, { length }) => {
        const breaks = position === bar && at === length - 1;
        const [start, end] = [clock, clock + 0.06 * word.length + (breaks ? 0.2 : 0.05)];
        clock = end + (breaks ? 0.6 : 0);
        return { word, start, end };
      }),
    );
    return (await parser.parse(words, { asIs: true }))[0].tree;
  };
  let changed = 0;
  for (const line of ambiguous) changed += Number((await treeOf(line, 0)) !== (await treeOf(line, 1)));
  expect(changed).toBeGreaterThan(ambiguous.length / 2);
});
