import { expect, test } from '@jest/globals';
import { read } from '../../../support/transcripts.js';
import { text } from './responses.js';

test.each([
  [{ language: 'de', segments: [] }],
  [{ results: { language_code: 'de', transcripts: [] } }],
  [{ results: { channels: [{ detected_language: 'de', alternatives: [] }] } }],
  [{ results: [{ languageCode: 'de', alternatives: [] }] }],
  [{ id: 'x', audio_url: '', language_code: 'de' }],
  [{ recognizedPhrases: [{ locale: 'de' }] }],
  [{ job: {}, format: '2.9', metadata: { transcription_config: { language: 'de' } }, results: [] }],
  [{ language: 'de', words: [{ word: 'um' }] }],
])('finds the language that %j declares', (content) => {
  expect(read(content).language).toBe('de');
  expect(read(content, { assumeLanguage: 'en' }).language).toBe('en');
});

test.each([
  [
    { segments: [text('a', 0, 1), { text: 'b', start: 'soon' }] },
    'call: segments[1].start: expected a time (read as whisper)',
  ],
  [[text('a', 0, 1), { text: 'b', end: [] }], 'call: item 2: end: expected a time'],
  [{ id: 'x', audio_url: '', status: 'queued' }, 'call: status: the job is "queued", not completed'],
  [{ error: { message: 'No credit' } }, 'call: it holds an error and no transcript: "No credit"'],
  [{ name: 'x', version: 1 }, `call: not a known recogniser's JSON (its keys are "name, version")`],
  ['{\n"segments": [\n{"text": "a" "start": 1}]}', 'call: line 3: not valid JSON'],
  ['{\n"segments": [\n{"text": "a"},\n', 'call: line 3: not valid JSON (it is cut short)'],
  [`[${'{},'.repeat(2e6)}{}]`, 'call: line 1: over the limit of 2,000,000 JSON objects'],
  ['['.repeat(1e6), 'call: line 1: JSON nested deeper than the limit of 64'],
])('names the fault in bad JSON (%#)', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test("does not pass off another maker's file as an empty one", () => {
  expect(() => read({ segments: [text('a', 0, 1)] }, { from: 'google' })).toThrow(
    'no google transcript found',
  );
});
