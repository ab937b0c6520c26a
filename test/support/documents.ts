// Writes a conversation in each format, as that format's makers lay it out. It shares no code with the readers.

export interface SaidWord {
  /** With its marks. */
  word: string;
  /** As a listing without marks or capitals has it. */
  bare: string;
  start: number;
  end: number;
  id: number;
}

export interface SaidTurn {
  speaker: string;
  channel: number;
  start: number;
  end: number;
  id: number;
  words: SaidWord[];
}

type Write = (turns: SaidTurn[]) => string;

const all = (turns: SaidTurn[]) =>
  turns.flatMap(({ words, speaker, channel }) => words.map((word) => ({ ...word, speaker, channel })));
const text = (words: SaidWord[], key: 'word' | 'bare' = 'word') => words.map((word) => word[key]).join(' ');
const spaced = (words: SaidWord[]) => words.map(({ word }) => ` ${word}`).join('');
const spoken = (turns: SaidTurn[]) => turns.filter(({ words }) => words.length > 0);
const ms = (seconds: number) => Math.round(seconds * 1000);
const clock = (seconds: number, mark = '.') =>
  new Date(ms(seconds)).toISOString().slice(11, 23).replace('.', mark);
const range = ({ start, end }: SaidTurn, mark?: string) => `${clock(start, mark)} --> ${clock(end, mark)}`;
const escaped = (words: string) => words.replaceAll('&', '&amp;');
const quoted = (words: string) => `"${words.replaceAll('"', '""')}"`;
const lines = (rows: string[], lineEnd = '\n') => rows.map((row) => row + lineEnd).join('');
const json = (value: unknown) => JSON.stringify(value);
const messages = (values: unknown[]) => lines(values.map(json));
/** As Python writes it. */
const ascii = (value: unknown) =>
  json(value).replace(
    /[^ -~]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
const onChannel = (turns: SaidTurn[], wanted: number) => turns.filter(({ channel }) => channel === wanted);
/** A word and its closing mark, for makers that list them apart. */
const apart = ({ word }: SaidWord) => /^(.*?)([,.?]?)$/.exec(word)!.slice(1);
const labelled = (label: string, words: string) => (words ? `${label} ${words}` : label);

export const TEXT_DOCUMENTS: Record<string, Write> = {
  'names and colons': (turns) =>
    lines(
      turns.map(({ speaker, words }) => labelled(`${speaker}:`, text(words))),
      '\r\n',
    ),
  'time stamps': (turns) =>
    `\uFEFF${lines(turns.map((turn) => labelled(`[${clock(turn.start)}] ${turn.speaker}:`, text(turn.words))))}`,
  Otter: (turns) =>
    lines(turns.map((turn) => `${turn.speaker}  ${clock(turn.start).slice(4, 8)}\n${text(turn.words)}\n`)),
  SRT: (turns) =>
    lines(
      spoken(turns).flatMap((turn) => [
        `${turn.id + 1}`,
        range(turn, ','),
        `{\\an8}${turn.speaker}: <i>${text(turn.words)}</i>`,
        '',
      ]),
      '\r\n',
    ),
  'WebVTT from Teams': (turns) =>
    'WEBVTT\n\nNOTE um um\n\n' +
    lines(
      spoken(turns).map(
        (turn) =>
          `a/${turn.id}-0\n${range(turn)} line:9%\n<v ${turn.speaker}>${escaped(text(turn.words))}</v>\n`,
      ),
    ),
  'WebVTT from Zoom': (turns) =>
    `WEBVTT\n\n${lines(spoken(turns).map((turn) => `${turn.id + 1}\n${range(turn)}\n${turn.speaker}: ${escaped(text(turn.words))}\n`))}`,
  SBV: (turns) =>
    lines(
      spoken(turns).map(
        ({ start, end, words }) => `${clock(start).slice(1)},${clock(end).slice(1)}\n${text(words)}\n`,
      ),
    ),
  CTM: (turns) =>
    lines([
      ';; um um',
      ...all(turns).map((word) => `call ${'AB'[word.channel]} ${word.start} 0.25 ${word.word} 0.${word.id}`),
    ]),
  STM: (turns) =>
    lines(
      turns.map(
        (turn) =>
          `call ${'AB'[turn.channel]} s${turn.channel} ${turn.start} ${turn.end} <o,f0> ${text(turn.words)}`,
      ),
    ),
  'CSV of turns': (turns) =>
    lines([
      'Speaker,Start,End,Text,Note',
      ...turns.map((turn) => `${turn.speaker},${turn.start},${turn.end},${quoted(text(turn.words))},um um`),
    ]),
  'TSV of words': (turns) =>
    lines([
      'word\tstart\tend\tspeaker',
      ...all(turns).map(({ word, start, end, speaker }) => [quoted(word), start, end, speaker].join('\t')),
    ]),
  "Rev's .nlp": (turns) =>
    lines([
      'token|speaker|ts|endTs|punctuation',
      ...all(turns).map((word) =>
        [apart(word)[0], word.channel, word.start, word.end, apart(word)[1]].join('|'),
      ),
    ]),
  TextGrid: (turns) =>
    lines([
      'File type = "ooTextFile"\nObject class = "TextGrid"\n\n0\n99\n<exists>\n2',
      ...['words', 'notes'].flatMap((name) => [
        `"IntervalTier"\n"${name}"\n0\n99\n${turns.length}`,
        ...turns.map(
          ({ start, words }) =>
            `${start}\n${start + 10}\n${quoted(name === 'words' ? text(words) : 'um um')}`,
        ),
      ]),
    ]),
  ELAN: (turns) =>
    lines(
      [
        '<?xml version="1.0" encoding="UTF-8"?>\n<ANNOTATION_DOCUMENT AUTHOR="um" DATE="2020-01-01T00:00:00Z" FORMAT="3.0" VERSION="3.0"',
        'xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://www.mpi.nl/tools/elan/EAFv3.0.xsd">',
        '<HEADER MEDIA_FILE="" TIME_UNITS="milliseconds"/><TIME_ORDER>',
        ...turns.flatMap(({ id, start, end }) =>
          [start, end].map(
            (time, at) => `<TIME_SLOT TIME_SLOT_ID="ts${2 * id + at + 1}" TIME_VALUE="${ms(time)}"/>`,
          ),
        ),
        '</TIME_ORDER>',
        ...[0, 1].flatMap((channel) => [
          `<TIER LINGUISTIC_TYPE_REF="speech" PARTICIPANT="P${channel}" TIER_ID="t${channel}">`,
          ...onChannel(turns, channel).map(
            ({ id, words }) =>
              `<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a${id + 1}" TIME_SLOT_REF1="ts${2 * id + 1}" TIME_SLOT_REF2="ts${2 * id + 2}">` +
              `<ANNOTATION_VALUE>${escaped(text(words))}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>`,
          ),
          '</TIER>',
        ]),
        '<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="speech" TIME_ALIGNABLE="true"/></ANNOTATION_DOCUMENT>',
      ],
      '\r\n',
    ),
  CHAT: (turns) =>
    lines([
      '@UTF8\n@Begin\n@Languages:\teng\n@Participants:\tPAR Participant, INV Investigator',
      '@ID:\teng|test|PAR|||||Participant|||\n@ID:\teng|test|INV|||||Investigator|||\n@Media:\ta, audio',
      ...turns.flatMap(({ channel, words, start, end }) => [
        `*${['PAR', 'INV'][channel]}:\t${text(words, 'bare') || '0'} . \x15${ms(start)}_${ms(end)}\x15`,
        `%mor:\t${[...words.map(({ id }) => `n|w${id}`), '.'].join(' ')}`,
      ]),
      '@End',
    ]),
};

const whisperWords = (words: SaidWord[]) =>
  words.map(({ word, start, end, id }) => ({ word: ` ${word}`, start, end, probability: id }));
const deepgramWords = (turns: SaidTurn[]) =>
  all(turns).map(({ bare, word, start, end, id, channel }) => ({
    word: bare,
    start,
    end,
    confidence: id,
    speaker: channel,
    punctuated_word: word,
  }));
const assemblyWords = (turns: SaidTurn[]) =>
  all(turns).map(({ word, start, end, id, speaker }) => ({
    text: word,
    start: ms(start),
    end: ms(end),
    confidence: id,
    speaker,
  }));
const awsItems = (turns: SaidTurn[]) =>
  all(turns).flatMap((word) => {
    const [content, mark] = apart(word);
    const spokenItem = {
      type: 'pronunciation',
      start_time: `${word.start}`,
      end_time: `${word.end}`,
      alternatives: [{ confidence: word.id, content }],
    };
    return mark ? [spokenItem, { type: 'punctuation', alternatives: [{ content: mark }] }] : [spokenItem];
  });
const revElements = (words: SaidWord[]) =>
  words.flatMap((word, position) => [
    ...(position > 0 ? [{ type: 'punct', value: ' ' }] : []),
    { type: 'text', value: apart(word)[0], ts: word.start, end_ts: word.end, confidence: word.id },
    ...(apart(word)[1] ? [{ type: 'punct', value: apart(word)[1] }] : []),
  ]);
const ticks = ({ start, end }: SaidWord | SaidTurn) => ({
  offsetInTicks: start * 1e7,
  durationInTicks: (end - start) * 1e7,
});

export const JSON_DOCUMENTS: Record<string, Write> = {
  'JSON Lines': (turns) =>
    lines(
      turns.map(({ speaker, words }) =>
        ascii({
          speaker,
          note: 'um um',
          words: words.map(({ word, start, end, id }) => ({ word, start, end, id })),
        }),
      ),
    ),
  Whisper: (turns) =>
    ascii({
      text: spaced(all(turns)),
      segments: turns.map(({ id, start, end, words }) => ({
        id,
        start,
        end,
        text: spaced(words),
        tokens: [1, 1],
        words: whisperWords(words),
      })),
      initial_prompt: 'um um',
    }),
  WhisperX: (turns) =>
    json({
      segments: turns.map(({ start, end, speaker, words }) => ({
        start,
        end,
        speaker,
        text: text(words),
        words: whisperWords(words),
      })),
      word_segments: whisperWords(all(turns)),
    }),
  'a list of words': (turns) => json(whisperWords(all(turns))),
  OpenAI: (turns) =>
    json({
      task: 'transcribe',
      duration: 99,
      text: text(all(turns)),
      words: all(turns).map(({ bare, start, end }) => ({ word: bare, start, end })),
      segments: turns.map(({ id, start, end, words }) => ({ id, start, end, text: spaced(words) })),
    }),
  "OpenAI's stream": (turns) =>
    messages([
      ...turns.map(({ id, start, end, speaker, words }) => ({
        type: 'transcript.text.segment',
        id: `${id}`,
        start,
        end,
        speaker,
        text: text(words),
      })),
      { type: 'transcript.text.done', text: text(all(turns)) },
    ]),
  Transformers: (turns) =>
    json({
      text: spaced(all(turns)),
      chunks: all(turns).map(({ word, start, end }) => ({ text: ` ${word}`, timestamp: [start, end] })),
    }),
  'whisper.cpp': (turns) =>
    json({
      transcription: turns.map(({ start, end, words }) => ({
        offsets: { from: ms(start), to: ms(end) },
        text: spaced(words),
        tokens: [
          { text: '[_BEG_]' },
          ...words.map(({ word, start, end, id }) => ({
            text: ` ${word}`,
            offsets: { from: ms(start), to: ms(end) },
            id,
          })),
        ],
      })),
    }),
  Deepgram: (turns) =>
    json({
      results: {
        channels: [0, 1]
          .map((channel) => onChannel(turns, channel))
          .map((own) => ({
            alternatives: [
              {
                transcript: text(all(own)),
                words: deepgramWords(own),
                paragraphs: { paragraphs: own.map(({ words }) => ({ sentences: [{ text: text(words) }] })) },
              },
              { transcript: 'um we we' },
            ],
          })),
        utterances: turns.map((turn) => ({
          start: turn.start,
          channel: turn.channel,
          transcript: text(turn.words),
          words: deepgramWords([turn]),
        })),
      },
    }),
  'Deepgram Flux': (turns) =>
    messages(
      turns.flatMap(({ id, start, end, words }) => {
        const turn = { type: 'TurnInfo', turn_index: id, audio_window_start: start, audio_window_end: end };
        return [
          { ...turn, event: 'Update', transcript: 'um we', words: [{ word: 'um' }, { word: 'we' }] },
          {
            ...turn,
            event: 'EndOfTurn',
            transcript: text(words),
            words: words.map(({ word, id }) => ({ word, confidence: id })),
          },
        ];
      }),
    ),
  AssemblyAI: (turns) =>
    json({
      id: 'um',
      audio_url: 'um',
      text: text(all(turns)),
      words: assemblyWords(turns),
      utterances: turns.map((turn) => ({
        speaker: turn.speaker,
        text: text(turn.words),
        words: assemblyWords([turn]),
      })),
    }),
  "AssemblyAI's stream": (turns) =>
    messages(
      turns.flatMap((turn) => {
        const message = { type: 'Turn', turn_order: turn.id, end_of_turn: true };
        return [
          {
            ...message,
            turn_is_formatted: false,
            transcript: 'um',
            words: [{ text: 'um', start: 0, end: 90 }],
          },
          { ...message, turn_is_formatted: true, transcript: text(turn.words), words: assemblyWords([turn]) },
        ];
      }),
    ),
  AWS: (turns) =>
    json({
      results: {
        transcripts: [{ transcript: text(all(turns)) }],
        speaker_labels: {
          segments: turns.map(({ speaker, words }) => ({
            speaker_label: speaker,
            items: words.map(({ start }) => ({ start_time: `${start}` })),
          })),
        },
        items: awsItems(turns),
      },
    }),
  'AWS Call Analytics': (turns) =>
    json({
      JobStatus: 'COMPLETED',
      Transcript: turns.map(({ speaker, words }) => ({
        ParticipantRole: speaker,
        Content: text(words),
        Items: words.map(({ word, start, end }) => ({
          Type: 'pronunciation',
          Content: word,
          BeginOffsetMillis: ms(start),
          EndOffsetMillis: ms(end),
        })),
      })),
    }),
  Google: (turns) => {
    const wordsOf = (own: SaidTurn[], isTagged: boolean) =>
      all(own).map(({ word, start, end, channel }) => ({
        word,
        startTime: `${start}s`,
        endTime: `${end}s`,
        ...(isTagged && { speakerTag: channel + 1 }),
      }));
    const results = turns.map((turn) => ({
      alternatives: [{ transcript: text(turn.words), words: wordsOf([turn], false) }],
    }));
    return json({ results: [...results, { alternatives: [{ words: wordsOf(turns, true) }] }] });
  },
  Azure: (turns) =>
    json({
      combinedRecognizedPhrases: [0, 1]
        .map((channel) => all(onChannel(turns, channel)))
        .map((words) => ({ lexical: text(words, 'bare'), display: text(words) })),
      recognizedPhrases: turns.map((turn) => ({
        channel: turn.channel,
        ...ticks(turn),
        nBest: [
          {
            lexical: text(turn.words, 'bare'),
            display: text(turn.words),
            words: turn.words.map((word) => ({ word: word.bare, ...ticks(word) })),
          },
        ],
      })),
    }),
  IBM: (turns) =>
    json({
      result_index: 0,
      results: turns.map(({ words }) => ({
        final: true,
        alternatives: [
          {
            transcript: text(words),
            timestamps: words.map(({ bare, start, end }) => [bare, start, end]),
            word_confidence: words.map(({ bare, id }) => [bare, id]),
          },
        ],
      })),
      speaker_labels: all(turns).map(({ start, channel }) => ({ from: start, speaker: channel })),
    }),
  Speechmatics: (turns) =>
    messages(
      turns.map(({ speaker, words }) => ({
        message: 'AddTranscript',
        channel: speaker,
        metadata: { transcript: text(words) },
        results: words.flatMap((word) =>
          apart(word)
            .filter(Boolean)
            .map((content, position) =>
              position === 0
                ? { type: 'word', start_time: word.start, end_time: word.end, alternatives: [{ content }] }
                : { type: 'punctuation', alternatives: [{ content }] },
            ),
        ),
      })),
    ),
  Rev: (turns) =>
    json({
      monologues: turns.map(({ channel, words }) => ({ speaker: channel, elements: revElements(words) })),
    }),
  "Rev's stream": (turns) =>
    messages(
      turns.flatMap(({ words }) => [
        { type: 'partial', elements: [{ type: 'text', value: 'um' }] },
        { type: 'final', elements: revElements(words) },
      ]),
    ),
  Vosk: (turns) =>
    messages(
      turns.flatMap(({ words }) => [
        { partial: 'um we' },
        { result: words.map(({ word, start, end }) => ({ word, start, end })), text: text(words) },
      ]),
    ),
  'BBC Kaldi': (turns) =>
    json({
      retval: {
        punct: text(all(turns)),
        words: all(turns).map(({ bare, word, start, end }) => ({ word: bare, punct: word, start, end })),
      },
    }),
  ElevenLabs: (turns) =>
    json({
      transcripts: [0, 1].map((channel) => {
        const words = all(onChannel(turns, channel));
        const items = words.flatMap(({ word, start, end, speaker }, position) => [
          ...(position > 0 ? [{ text: ' ', type: 'spacing' }] : []),
          { text: word, type: 'word', start, end, speaker_id: speaker },
        ]);
        return { channel_index: channel, text: text(words), words: items };
      }),
    }),
  'sherpa-onnx': (turns) =>
    messages(
      turns.map(({ words }) => ({
        text: text(words),
        tokens: words.map(({ word }) => ` ${word}`),
        timestamps: words.map(({ start }) => start),
        durations: words.map(() => 0.25),
        words: [],
      })),
    ),
  NeMo: (turns) =>
    json({
      transcription: text(all(turns)),
      words: all(turns).map(({ word, start, end, speaker }) => ({
        word,
        start_time: start,
        end_time: end,
        speaker,
      })),
      sentences: turns.map(({ speaker, words }) => ({ speaker, text: text(words) })),
    }),
  "NeMo's manifest": (turns) =>
    messages(
      turns.map(({ words }) => ({ audio_filepath: 'a.wav', text: 'um we we', pred_text: text(words) })),
    ),
  YouTube: (turns) =>
    json(turns.map(({ start, end, words }) => ({ text: text(words), start, duration: end - start }))),
};

export const DOCUMENTS = { ...TEXT_DOCUMENTS, ...JSON_DOCUMENTS };

export const bareOf = (word: string) => word.toLowerCase().replace(/^"|["?,.]+$/g, '');

/** Turns that are ten seconds apart and alternate between two speakers, with a word every half second. */
export function conversationOf(said: string[][]): SaidTurn[] {
  return said.map((words, id) => ({
    speaker: ['Ann Lee', 'Bo'][id % 2],
    channel: id % 2,
    start: 10 * id + 0.5,
    end: 10 * id + 9,
    id,
    words: words.map((word, position) => {
      const start = 10 * id + 1 + position / 2;
      return { word, bare: bareOf(word), start, end: start + 0.25, id: 100 * id + position };
    }),
  }));
}
