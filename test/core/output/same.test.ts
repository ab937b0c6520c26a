import { describe, expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { applyDecisions } from '../../../src/core/clean/decisions.js';
import type { Transcript } from '../../../src/core/documents/transcript.js';
import { writeEdited } from '../../../src/core/output/write-edited.js';
import { Parser } from '../../../src/node/parser.js';
import { bareOf, conversationOf, DOCUMENTS } from '../../support/documents.js';
import { fakeModel } from '../../support/fake-model.js';
import { read } from '../../support/transcripts.js';

const parser = new Parser(fakeModel);
const same = (document: string, options = {}) => parser.clean(read(document), { format: 'same', ...options });
const wordsOf = ({ stretches }: Transcript) =>
  stretches.flatMap(({ speaker, channel, words }) => words.map((word) => ({ ...word, speaker, channel })));

const word = fc.constantFrom(
  'um',
  'Um,',
  'uh.',
  'the',
  'the',
  'The',
  'they',
  'they,',
  'left.',
  'why?',
  'R&D',
  'café',
  'b-b-but',
  '"good',
  'that',
);
const turn = fc.array(word, { minLength: 3, maxLength: 7 });
// Each speaker keeps a few words, by which the reader knows the format and the speakers.
const said = fc
  .array(turn, { maxLength: 3 })
  .map((turns) => [['Um,', 'here', 'you', 'are.'], ['Thank', 'you', 'very', 'much.'], ...turns]);

describe.each(Object.entries(DOCUMENTS))('%s', (name, write) => {
  test('changes in its speech alone, and then reads as the clean words with their speakers and times', async () => {
    const property = fc.property(
      said,
      fc.array(fc.tuple(fc.integer({ min: 8, max: 28 }), fc.boolean())),
      async (words, chosen) => {
        const turns = conversationOf(words);
        const document = write(turns);
        const transcript = read(document);
        const sentences = await parser.parse(transcript);
        expect(await same(document, { threshold: 1 })).toBe(document);

        const decisions = new Map(chosen);
        const clean = applyDecisions(transcript, sentences, decisions).flatMap(({ edits }) => edits);
        const texts = wordsOf(transcript).map(
          ({ word }, index) => clean.findLast((edit) => edit.index === index)?.after ?? word,
        );
        const output = await writeEdited(transcript, sentences, { format: 'same', decisions });

        let index = 0;
        const cleanTurns = turns.map((turn) => ({
          ...turn,
          words: turn.words
            .map((each) => ({ ...each, word: texts[index], bare: bareOf(texts[index++]) }))
            .filter(({ word }) => word),
        }));
        expect(output).toBe(write(cleanTurns));

        // CHAT's terminators stay where they are, and it takes no capitals.
        const view = ({ word, start, end, speaker }: ReturnType<typeof wordsOf>[0]) => [
          name === 'CHAT' ? bareOf(word) : word,
          start,
          end,
          speaker,
        ];
        const expected = wordsOf(transcript)
          .map((each, index) => ({ ...each, word: texts[index] }))
          .filter(({ word }) => word);
        expect(wordsOf(read(output)).map(view)).toEqual(expected.map(view));
      },
    );
    await fc.assert(property, { seed: 14, numRuns: 20 });
  });

  test('gives each word its place', () => {
    const document = write(
      conversationOf([
        ['Um,', 'here', 'you', 'are.'],
        ['Thank', 'you', 'very', 'much.'],
      ]),
    );
    const found = wordsOf(read(document)).map(({ offsets }) => bareOf(document.slice(...offsets!)));
    expect(found).toEqual(['um', 'here', 'you', 'are', 'thank', 'you', 'very', 'much']);
  });
});
