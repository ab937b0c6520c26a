import { lines, testResponses, text, word } from './responses.js';

const matics = (content: string, start: number, more = {}) => ({
  type: 'word',
  start_time: start,
  end_time: start + 1,
  alternatives: [{ content, speaker: 'S1', language: 'en' }],
  ...more,
});

testResponses([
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
]);
