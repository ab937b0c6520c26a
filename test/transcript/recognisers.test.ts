import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { punctuateFrom } from '../../src/transcript/punctuate.js';
import { outline, read } from '../support/transcripts.js';

const word = (word: string, start: number, end: number, more = {}) => ({ word, start, end, ...more });
const text = (text: string, start: number, end: number, more = {}) => ({ text, start, end, ...more });
const lines = (...values: object[]) => values.map((value) => JSON.stringify(value)).join('\n');
const awsWord = (content: string, start: number, more = {}) => ({
  type: 'pronunciation',
  start_time: `${start}`,
  end_time: `${start + 0.5}`,
  alternatives: [{ content }],
  ...more,
});
const awsMark = (content: string) => ({ type: 'punctuation', alternatives: [{ content }] });
const googleWord = (word: string, start: number, more = {}) => ({
  word,
  startTime: `${start}s`,
  endTime: `${start + 1}s`,
  ...more,
});
const matics = (content: string, start: number, more = {}) => ({
  type: 'word',
  start_time: start,
  end_time: start + 1,
  alternatives: [{ content, speaker: 'S1', language: 'en' }],
  ...more,
});
const ticks = (start: number) => ({ offsetInTicks: start * 1e7, durationInTicks: 1e7 });

const cases: [format: string, about: string, content: object | string, expected: string[]][] = [
  [
    'google',
    'results that start alike and repeat nothing',
    {
      results: [1, 2].map((speakerLabel) => ({ alternatives: [{ words: [{ word: 'so', speakerLabel }] }] })),
    },
    ['1: so', '2: so'],
  ],
  [
    'whisper',
    'words, with the parts of a numeral joined',
    {
      text: ' Pay 10,000.',
      segments: [
        text(' Pay 10,000.', 0, 3, { words: [word(' Pay', 0, 1), word(' 10', 1, 2), word(',000.', 2, 3)] }),
      ],
    },
    ['Pay@0-1 10,000.@1-3'],
  ],
  [
    'whisper',
    'segments alone',
    { segments: [text(' We left.', 0, 2), text(' Did you?', 2, 3, { words: [] })] },
    ['We left.', 'Did you?'],
  ],
  [
    'whisper',
    "whisper-timestamped's words",
    { segments: [text('Hi', 0, 1, { words: [text('Hi', 0, 1)] })] },
    ['Hi@0-1'],
  ],
  [
    'whisper',
    "WhisperX's speakers and untimed numerals",
    {
      segments: [
        text('in 1998 yes', 0, 3, {
          speaker: 'B',
          words: [word('in', 0, 1, { speaker: 'A' }), { word: '1998' }, word('yes', 2, 3, { speaker: 'B' })],
        }),
      ],
    },
    ['A: in@0-1 1998', 'B: yes@2-3'],
  ],
  [
    'whisper',
    "Python's NaN",
    '{"segments": [{"text": "NaN", "words": [{"word": "NaN", "start": NaN, "score": NaN}]}]}',
    ['NaN'],
  ],
  ['whisper', 'a bare list of words', [word('we', 0, 1), word('left', 1, 2)], ['we@0-1 left@1-2']],
  [
    'whisper',
    "the OpenAI API's plain and diarized responses",
    lines({ text: 'We left.' }, { segments: [text('Why?', 1, 2, { speaker: 'A' })] }),
    ['We left.', 'A: Why?'],
  ],
  [
    'openai',
    'punctuation from the text',
    {
      language: 'english',
      duration: 4,
      text: 'Uh, a well-known tune.',
      words: [word('Uh', 0, 1), word('a', 1, 2), word('well', 2, 3), word('known', 3, 4), word('tune', 4, 5)],
    },
    ['Uh,@0-1 a@1-2 well-known@2-4 tune.@4-5'],
  ],
  [
    'whisper-cpp',
    'segments',
    { transcription: [{ text: ' We left early.', offsets: { from: 0, to: 1500 } }] },
    ['We left early.'],
  ],
  [
    'transformers',
    'an open last chunk',
    {
      text: ' We left',
      chunks: [
        { text: ' We', timestamp: [0, 1] },
        { text: ' left', timestamp: [1, null] },
      ],
    },
    ['We@0-1 left@1-'],
  ],
  [
    'deepgram',
    'channels, whose speakers are all numbered 0',
    {
      results: {
        channels: [
          {
            alternatives: [
              {
                words: [
                  word('hi', 0, 1, { punctuated_word: 'Hi.', speaker: 0 }),
                  word('good', 4, 5, { speaker: 0 }),
                ],
              },
            ],
          },
          { alternatives: [{ words: [word('hello', 2, 3, { speaker: 0 })] }] },
        ],
      },
    },
    ['ch0-0/0: Hi.@0-1', 'ch1-0/1: hello@2-3', 'ch0-0/0: good@4-5'],
  ],
  [
    'deepgram',
    'a live session without its drafts',
    lines(
      { type: 'Metadata' },
      { is_final: false, channel: { alternatives: [{ words: [word('he', 0, 1)] }] } },
      { is_final: true, channel: { alternatives: [{ words: [word('hello', 0, 1)] }] } },
      { type: 'UtteranceEnd', channel: [0, 1] },
    ),
    ['hello@0-1'],
  ],
  [
    'assemblyai',
    'milliseconds and channels',
    {
      id: 'x',
      status: 'completed',
      audio_url: '',
      text: 'Hi. Yes.',
      words: [
        text('Hi.', 0, 500, { speaker: '1', channel: '1' }),
        text('Yes.', 600, 900, { speaker: '2', channel: '2' }),
      ],
    },
    ['1/0: Hi.@0-0.5', '2/1: Yes.@0.6-0.9'],
  ],
  [
    'aws',
    'speakers from the second list',
    {
      results: {
        items: [awsWord('Hi', 0), awsMark('.'), awsWord('Yes', 1)],
        speaker_labels: {
          segments: [
            { speaker_label: 'spk_0', items: [{ start_time: '0.0' }] },
            { speaker_label: 'spk_1', items: [{ start_time: '1.0' }] },
          ],
        },
      },
    },
    ['spk_0: Hi.@0-0.5', 'spk_1: Yes@1-1.5'],
  ],
  [
    'aws',
    'channels, with each word once',
    {
      results: {
        items: [awsWord('Hi', 0), awsWord('Yes', 1), awsWord('So', 2)],
        channel_labels: {
          channels: [
            { channel_label: 'ch_0', items: [awsWord('Hi', 0), awsMark('.'), awsWord('So', 2)] },
            { channel_label: 'ch_1', items: [awsWord('Yes', 1)] },
          ],
        },
      },
    },
    ['ch_0/0: Hi.@0-0.5', 'ch_1/1: Yes@1-1.5', 'ch_0/0: So@2-2.5'],
  ],
  [
    'google',
    'the last result, which repeats every word with its speaker',
    {
      results: [
        { alternatives: [{ transcript: 'hi', words: [googleWord('hi', 0)] }] },
        { alternatives: [{ transcript: 'yes', words: [googleWord('yes', 1)] }] },
        {
          alternatives: [
            { words: [googleWord('hi', 0, { speakerTag: 1 }), googleWord('yes', 1, { speakerTag: 2 })] },
          ],
        },
      ],
    },
    ['1: hi@0-1', '2: yes@1-2'],
  ],
  [
    'google',
    'v2 in snake case, with a start of zero left out',
    {
      results: [
        {
          channel_tag: 2,
          alternatives: [
            { transcript: 'hi', words: [{ word: 'hi', end_offset: { nanos: 5e8 }, speaker_label: 'a' }] },
          ],
        },
      ],
    },
    ['a/1: hi@0-0.5'],
  ],
  [
    'google',
    'an operation',
    { done: true, response: { results: [{ alternatives: [{ transcript: 'we left' }] }] } },
    ['we left'],
  ],
  [
    'azure',
    'batch words, punctuated where the display text agrees',
    {
      recognizedPhrases: [
        {
          channel: 0,
          speaker: 1,
          ...ticks(0),
          nBest: [
            {
              display: 'Dial 66.',
              words: [
                { word: 'dial', ...ticks(0) },
                { word: 'six', ...ticks(1) },
                { word: 'six', offset: 'PT1M2S', duration: 'PT1S' },
              ],
            },
          ],
        },
      ],
    },
    ['1/0: Dial@0-1 six@1-2 six.@62-63'],
  ],
  [
    'azure',
    'fast transcription',
    {
      combinedPhrases: [],
      phrases: [
        { text: 'Hi.', words: [{ text: 'Hi.', offsetMilliseconds: 500, durationMilliseconds: 250 }] },
      ],
    },
    ['Hi.@0.5-0.75'],
  ],
  [
    'azure',
    'real-time results',
    [
      {
        RecognitionStatus: 'Success',
        SpeakerId: 'Guest-1',
        NBest: [{ Display: 'Hi.', Words: [{ Word: 'hi', Offset: 1e7, Duration: 1e7 }] }],
      },
      { RecognitionStatus: 'NoMatch' },
    ],
    ['Guest-1: Hi.@1-2'],
  ],
  [
    'ibm',
    'speaker labels',
    {
      result_index: 0,
      results: [
        {
          final: true,
          alternatives: [
            {
              transcript: 'hi yes ',
              timestamps: [
                ['hi', 0, 1],
                ['yes', 1, 2],
              ],
            },
          ],
        },
      ],
      speaker_labels: [
        { from: 0, speaker: 0 },
        { from: 1, speaker: 2 },
      ],
    },
    ['0: hi@0-1', '2: yes@1-2'],
  ],
  [
    'speechmatics',
    'marks on either side',
    {
      format: '2.9',
      results: [
        matics('"', 0, { type: 'punctuation', attaches_to: 'next' }),
        matics('Hi', 0),
        matics('.', 1, { type: 'punctuation' }),
      ],
    },
    ['S1: "Hi.@0-1'],
  ],
  [
    'speechmatics',
    'format 1',
    {
      job: {},
      format: '1.0',
      speakers: [
        { name: 'F1', time: '0' },
        { name: 'M1', time: '2' },
      ],
      words: [
        { name: 'Hi', time: '0', duration: '1' },
        { name: '.', time: '1', duration: '0' },
        { name: 'Yes', time: '2', duration: '1' },
      ],
    },
    ['F1: Hi.@0-1', 'M1: Yes@2-3'],
  ],
  [
    'rev',
    'monologues',
    {
      monologues: [
        {
          speaker: 0,
          elements: [
            { type: 'text', value: 'Hi', ts: 0, end_ts: 1 },
            { type: 'punct', value: ', ' },
            { type: 'punct', value: ' ' },
            { type: 'unknown', value: '<inaudible>' },
          ],
        },
      ],
    },
    ['0: Hi,@0-1 <inaudible>'],
  ],
  [
    'vosk',
    'final results alone',
    lines({ partial: 'he' }, { text: '' }, { text: 'hello', result: [word('hello', 0, 1)] }),
    ['hello@0-1'],
  ],
  [
    'bbc-kaldi',
    'punctuated words',
    {
      retval: {
        words: [word('hi', 0, 1, { punct: 'Hi.' })],
        segmentation: { segments: [{ start: 0, speaker: { '@id': 'S0' } }] },
      },
    },
    ['S0: Hi.@0-1'],
  ],
];

describe("recognisers' JSON", () => {
  test.each(cases)('%s: %s', (format, _, content, expected) => {
    expect(read(content).format).toBe(format);
    expect(outline(content)).toEqual(expected);
    expect(outline(content, { from: format as 'whisper' })).toEqual(expected);
    if (typeof content === 'string') return;
    expect(outline(`\uFEFF${JSON.stringify(content, null, 2).replaceAll('\n', '\r\n')}`)).toEqual(expected);
  });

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

  test('punctuating from a text keeps every timed word once, in order, whatever the text says', () => {
    const words = fc.array(fc.constantFrom('a', 'b', 'ab', 'c'), { maxLength: 60 });
    const property = fc.property(words, words, (written, spoken) => {
      const timed = spoken.map((each, i) => ({ text: each, start: i, end: i + 1 }));
      const kept = punctuateFrom(written.join(', '), timed).filter(({ start }) => start != null);
      expect(kept.map((piece) => piece.text.replace(',', '')).join('')).toBe(spoken.join(''));
    });
    fc.assert(property, { seed: 1 });
  });
});
