import { lines, testResponses, text, word } from './responses.js';

testResponses([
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
]);
