import { describe, expect, test } from '@jest/globals';
import { outline, read } from '../../../support/transcripts.js';

const session = (...messages: object[]) => messages.map((message) => JSON.stringify(message)).join('\n');

describe('a live session gives each turn once, in its last form', () => {
  const turn = (turn_order: number, transcript: string, end_of_turn: boolean, turn_is_formatted = false) => ({
    type: 'Turn',
    turn_order,
    end_of_turn,
    turn_is_formatted,
    transcript,
    words: transcript.split(' ').map((text, at) => ({
      text: text.toLowerCase().replace('.', ''),
      start: at * 1000,
      end: at * 1000 + 500,
    })),
  });
  const flux = (turn_index: number, event: string, transcript: string) => ({
    type: 'TurnInfo',
    turn_index,
    event,
    transcript,
    words: transcript.split(' ').map((word) => ({ word })),
  });
  const realtime = (kind: string, item_id: string, fields: object) => ({
    type: `conversation.item.input_audio_transcription.${kind}`,
    item_id,
    ...fields,
  });
  const sherpa = (segment: number, text: string, is_final: boolean) => ({
    text,
    tokens: [],
    timestamps: [],
    segment,
    is_final,
    words: [],
  });

  test.each([
    [
      'AssemblyAI',
      [
        { type: 'Begin' },
        turn(0, 'we', false),
        turn(0, 'we left', true),
        turn(0, 'We left.', true, true),
        turn(1, 'at', false),
      ],
      ['We@0-0.5 left.@1-1.5', 'at@0-0.5'],
    ],
    [
      'AssemblyAI, before turns',
      [
        { message_type: 'PartialTranscript', text: 'we' },
        { message_type: 'FinalTranscript', text: 'We left.' },
      ],
      ['We left.'],
    ],
    [
      'Deepgram Flux',
      [
        { type: 'Connected' },
        flux(0, 'EagerEndOfTurn', 'We'),
        flux(0, 'EndOfTurn', 'We left.'),
        flux(1, 'Update', 'At'),
      ],
      ['We left.', 'At'],
    ],
    [
      'OpenAI',
      [
        { type: 'transcript.text.delta', delta: 'We le' },
        { type: 'transcript.text.done', text: 'We left.' },
        { type: 'transcript.text.delta', delta: ' A' },
        { type: 'transcript.text.delta', delta: 't' },
      ],
      ['We left.', 'At'],
    ],
    [
      'OpenAI realtime',
      [
        { type: 'session.created' },
        realtime('delta', 'a', { delta: 'We' }),
        realtime('completed', 'b', { transcript: 'At six.' }),
        realtime('completed', 'a', { transcript: 'We left.' }),
      ],
      ['We left.', 'At six.'],
    ],
    [
      'sherpa-onnx',
      [sherpa(0, 'we', false), sherpa(0, 'we left', false), sherpa(1, 'at', true), sherpa(1, 'six', true)],
      ['we left', 'at', 'six'],
    ],
    [
      'ElevenLabs',
      [
        { message_type: 'partial_transcript', text: 'we' },
        { message_type: 'committed_transcript', text: 'Yes.' },
        {
          message_type: 'committed_transcript_with_timestamps',
          text: 'Yes.',
          words: [{ text: 'Yes.', start: 1, end: 1.5 }],
        },
      ],
      ['Yes.@1-1.5'],
    ],
    [
      'Rev',
      [
        { type: 'connected' },
        { type: 'partial', elements: [{ type: 'text', value: 'we' }] },
        { type: 'final', speaker_id: 2, elements: [{ type: 'text', value: 'Yes', ts: 1, end_ts: 2 }] },
      ],
      ['2: Yes@1-2'],
    ],
  ])('%s', (_, messages, expected) => expect(outline(session(...messages))).toEqual(expected));

  test('an error among the messages is passed on', () => {
    expect(
      read(session(flux(0, 'EndOfTurn', 'Yes.'), { type: 'Error', description: 'no credit' })).warnings,
    ).toEqual(['the recogniser reports an error: "no credit"']);
  });
});

describe("Google's batches", () => {
  const file = (word: string) => ({
    inline_result: {
      transcript: {
        results: [
          { alternatives: [{ words: [{ word, start_offset: '1s', end_offset: '2s', speaker_label: '1' }] }] },
        ],
      },
    },
  });
  const failed = { error: { message: 'too short' } };

  test('give every file, or its error', () => {
    const batch = { results: { 'gs://a': file('yes'), 'gs://b': failed, 'gs://c': file('no') } };
    expect(outline(batch)).toEqual(['gs://a-1: yes@1-2', 'gs://c-1: no@1-2']);
    expect(read(batch).warnings).toEqual([expect.stringContaining('gs://b: too short')]);
  });

  test('are refused if no file has a transcript', () => {
    expect(() => read({ results: { 'gs://b': failed } })).toThrow(
      'an error and no transcript: "gs://b: too short"',
    );
    expect(() => read({ results: { 'gs://b': { uri: 'gs://out' } } })).toThrow(
      'its transcript is in gs://out',
    );
  });
});

test.each([
  [
    'word pieces',
    {
      text: 'Hello there.',
      tokens: ['▁HE', 'LLO', '▁THERE'],
      timestamps: [0, 0.2, 0.5],
      start_time: 10,
      words: [],
    },
    'Hello@10- there.@10.5-',
  ],
  ['milliseconds', { words: [{ word: 'we', start: 300, end: 500 }] }, 'we@0.3-0.5'],
  ['milliseconds in a bare list', [{ word: 'we', start: 300, end: 500 }], 'we@0.3-0.5'],
  ['a word stretched over 30 s', { words: [{ word: 'we', start: 0, end: 30 }] }, 'we@0-30'],
  [
    "YouTube's json3",
    {
      events: [
        { tStartMs: 1000, dDurationMs: 900, segs: [{ utf8: 'we' }, { utf8: ' left', tOffsetMs: 500 }] },
      ],
    },
    'we@1- left@1.5-',
  ],
  ['a CTM line with no speaker', 'call 1 0.5 0.25 we NA lex NA', '/0: we@0.5-0.75'],
])('the times of %s are read', (_, content, expected) => expect(outline(content)).toEqual([expected]));

test("Azure's offsets may be in quotes, and YouTube's lines end where the next begins", () => {
  expect(
    read({ RecognitionStatus: 'Success', DisplayText: 'Yes.', Offset: '5000000', Duration: '10000000' })
      .stretches,
  ).toMatchObject([{ start: 0.5, end: 1.5 }]);
  expect(
    read([
      { text: 'we left', start: 0, duration: 4 },
      { text: 'at six', start: 2, duration: 3 },
    ]).stretches,
  ).toMatchObject([{ end: 2 }, { end: 5 }]);
});
