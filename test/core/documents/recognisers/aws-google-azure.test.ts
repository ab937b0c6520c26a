import { testResponses } from './responses.js';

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
const ticks = (start: number) => ({ offsetInTicks: start * 1e7, durationInTicks: 1e7 });

testResponses([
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
    'results that start alike and repeat nothing',
    {
      results: [1, 2].map((speakerLabel) => ({ alternatives: [{ words: [{ word: 'so', speakerLabel }] }] })),
    },
    ['1: so', '2: so'],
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
]);
