import { expect, test } from '@jest/globals';
import { Parser } from '../../../src/node/parser.js';
import { fakeModel } from '../../support/fake-model.js';

/** What each message settles, and then the end of the stream. */
async function settledBy(messages: object[], options = {}) {
  const live = new Parser(fakeModel).live(options);
  const updates = await Promise.all([...messages.map((message) => live.addMessage(message)), live.end()]);
  return updates.map(({ settled }) =>
    settled
      .map(({ speaker, words }) =>
        [...(speaker ? [`${speaker}:`] : []), ...words.map(({ word }) => word)].join(' '),
      )
      .join(' | '),
  );
}
const timed = (text: string, from = 0) =>
  text.split(' ').map((word, at) => ({ word, start: from + at / 4, end: from + (at + 1) / 4 }));

const deepgram = (text: string, flags: object, speaker?: number, from = 0) => ({
  type: 'Results',
  channel: { alternatives: [{ words: timed(text, from).map((word) => ({ ...word, speaker })) }] },
  ...flags,
});
const flux = (turn_index: number, event: string, transcript: string) => ({
  type: 'TurnInfo',
  turn_index,
  event,
  transcript,
});
const assemblyAi = (
  turn_order: number,
  transcript: string,
  end_of_turn = false,
  turn_is_formatted = false,
) => ({
  type: 'Turn',
  turn_order,
  transcript,
  end_of_turn,
  turn_is_formatted,
});
const speechmatics = (message: string, ...contents: string[]) => ({
  message,
  results: contents.map((content) => ({
    type: content === '.' ? 'punctuation' : 'word',
    alternatives: [{ content, speaker: 'S1' }],
  })),
});
const openAi = (kind: string, item_id: string, fields: object) => ({
  type: `conversation.item.input_audio_transcription.${kind}`,
  item_id,
  ...fields,
});
const google = (text: string, isFinal: boolean) => ({
  results: [
    {
      isFinal,
      stability: 0.5,
      alternatives: [
        {
          words: timed(text).map(({ word, start, end }) => ({
            word,
            startTime: `${start}s`,
            endTime: `${end}s`,
          })),
        },
      ],
    },
  ],
});
const rev = (type: string, value: string) => ({ type, elements: [{ type: 'text', value }] });
const ibm = (final: boolean, transcript: string) => ({
  result_index: 0,
  results: [{ final, alternatives: [{ transcript }] }],
});
const sherpa = (segment: number, text: string, is_final: boolean) => ({
  text,
  tokens: [],
  timestamps: [],
  segment,
  is_final,
});

test.each<[string, object[], string[]]>([
  [
    'Deepgram, whose guess went to another speaker',
    [
      { type: 'Metadata' },
      deepgram('he', { is_final: false }, 1),
      deepgram('we', { is_final: true }, 0),
      deepgram('left', { is_final: true, speech_final: true }, 0, 0.25),
      deepgram('yes', { is_final: true }, 1, 1),
      { type: 'UtteranceEnd' },
    ],
    ['', '', '', '0: we left', '', '1: yes', ''],
  ],
  [
    'Flux, with a turn that is never finished',
    [
      flux(0, 'Update', 'we'),
      flux(0, 'Update', 'we left'),
      flux(1, 'Update', 'yes'),
      flux(1, 'EndOfTurn', 'yes sir'),
    ],
    ['', '', 'we left', 'yes sir', ''],
  ],
  [
    'AssemblyAI, which sends each turn again with its marks',
    [
      assemblyAi(0, 'we left', true),
      assemblyAi(0, 'We left.', true, true),
      assemblyAi(1, 'so'),
      assemblyAi(1, 'so did i', true),
      assemblyAi(1, 'So did I.', true, true),
      assemblyAi(2, 'yes', true),
      assemblyAi(3, 'no'),
    ],
    ['', 'We left.', '', '', 'So did I.', '', 'yes', 'no'],
  ],
  [
    'AssemblyAI, where the second form is late or never comes',
    [assemblyAi(0, 'we left', true), {}, assemblyAi(1, 'yes', true), assemblyAi(1, 'Yes.', true, true)],
    ['', 'we left', 'yes', '', ''],
  ],
  [
    'Speechmatics, whose mark comes in the next message',
    [
      { message: 'RecognitionStarted' },
      speechmatics('AddPartialTranscript', 'He'),
      speechmatics('AddTranscript', 'We', 'left'),
      { message: 'AudioAdded' },
      speechmatics('AddTranscript', '.', 'Yes'),
      speechmatics('AddTranscript', '.'),
      { message: 'EndOfUtterance' },
    ],
    ['', '', '', '', 'S1: We left.', 'S1: Yes.', '', ''],
  ],
  [
    'OpenAI, with two items under way',
    [
      openAi('delta', 'a', { delta: 'we le' }),
      openAi('delta', 'b', { delta: ' ye' }),
      openAi('completed', 'a', { transcript: 'we left' }),
      openAi('delta', 'b', { delta: 's' }),
    ],
    ['', '', 'we left', '', 'yes'],
  ],
  [
    'Google, which lists the words from the start again',
    [google('he', false), google('we left', true), google('we left so soon', true)],
    ['', 'we left', 'so soon', ''],
  ],
  [
    'ElevenLabs',
    ['partial', 'committed', 'committed'].map((kind) => ({
      message_type: `${kind}_transcript`,
      text: 'yes',
    })),
    ['', '', 'yes | yes', ''],
  ],
  [
    'Vosk',
    [{ partial: 'he' }, { text: 'we left' }, { partial: 'a' }, { text: '' }],
    ['', 'we left', '', '', ''],
  ],
  ['Rev', [{ type: 'connected' }, rev('partial', 'he'), rev('final', 'we')], ['', '', 'we', '']],
  ['IBM', [{ state: 'listening' }, ibm(false, 'he'), ibm(true, 'we left')], ['', '', 'we left', '']],
  [
    'sherpa-onnx',
    [sherpa(0, 'he', false), sherpa(0, 'we', true), sherpa(1, 'left', false)],
    ['', 'we', '', 'left'],
  ],
  ['Azure', [{ RecognitionStatus: 'Success', DisplayText: 'we left' }], ['we left', '']],
  [
    'our own form',
    [
      { speaker: 7, words: timed('he'), partial: true },
      { speaker: 7, words: timed('we left') },
      { advance: 9 },
    ],
    ['', '', '7: we left', ''],
  ],
])('the messages of %s settle each word once, as they arrive', async (_, messages, settled) => {
  expect(await settledBy(messages)).toEqual(settled);
});

test("a recogniser's error is a warning, and another language is refused", async () => {
  const warnings: string[] = [];
  await settledBy([{ type: 'Error', description: 'no credit' }], {
    onWarning: (text: string) => warnings.push(text),
  });
  expect(warnings).toEqual(['the recogniser reports an error: "no credit"']);
  await expect(settledBy([{ words: ['um', 'acht'], language: 'de' }])).rejects.toThrow('German');
});
