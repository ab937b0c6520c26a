// The sample recordings that come with word times.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import groupBy from 'lodash-es/groupBy.js';
import range from 'lodash-es/range.js';
import { z } from 'zod';
import { attachChannels } from '../../src/core/audio/attach-audio.js';
import { Channels } from '../../src/core/audio/channels.js';
import { isTimed } from '../../src/core/audio/intervals.js';
import { durationSeconds, joinSamples, type Recording } from '../../src/core/audio/recording.js';
import { readTranscript } from '../../src/core/documents/read.js';
import type { Stretch } from '../../src/core/documents/transcript.js';
import { readRecording } from '../../src/node/audio/read-recording.js';
import { readText } from '../../src/node/read-text.js';
import { readTsv } from '../../src/training/corpora/source-files.js';
import { TIMED_SAMPLES } from './boundaries.js';

export interface TimedRecording {
  readonly name: string;
  readonly recording: Recording;
  readonly stretches: readonly Stretch[];
}

const withTextGrid = (path: string, tier?: string) => [`${path}.wav`, `${path}.TextGrid`, tier] as const;
const withWhisper = (name: string) =>
  [
    `asr-formats/whisper-timestamped/${name}.mp3`,
    `asr-formats/whisper-timestamped/${name}.mp3.words.json`,
  ] as const;

const PAIRS: readonly (readonly [audio: string, transcript: string, tier?: string])[] = [
  ...TIMED_SAMPLES.map(([path, tier]) => withTextGrid(path, tier)),
  withTextGrid('asr-formats/textgrid-praatio/mary'),
  withTextGrid('wavelet-toolkit/samples/40_N1_C_kissankello', 'sanat'),
  ...['bonjour_vous_allez_bien', 'gloria', 'punctuations'].map(withWhisper),
  [
    'asr-formats/whisper-timestamped/apollo11.mp3',
    'asr-formats/whisper-timestamped/stucked_lm_apollo11.mp3.words.json.gz',
  ],
  ['asr-formats/textgrid-praatio/bobby_16bit_16khz.wav', 'asr-formats/textgrid-praatio/bobby_words.TextGrid'],
  ['asr-formats/vosk/test.wav', 'asr-formats/vosk/test.results.txt'],
  ['asr-formats/whisperx/audio_en.mp3', 'asr-formats/whisperx/aligned_transcript.json'],
];

const amiRow = z.object({
  agent: z.string(),
  start: z.string(),
  end: z.string(),
  kind: z.string(),
  token: z.string(),
});

async function readAmiClip(folder: string, name: string): Promise<TimedRecording> {
  const rows = (await readTsv(join(folder, name.replace('.flac', '.words.tsv')), amiRow)).filter(
    ({ kind, start, end }) => ['word', 'trunc'].includes(kind) && start !== '_' && end !== '_',
  );
  const stretches = Object.entries(groupBy(rows, 'agent')).map(([speaker, own]) => ({
    speaker,
    words: own.map(({ token, start, end }) => ({ word: token, start: Number(start), end: Number(end) })),
  }));
  return { name, recording: await readRecording(join(folder, name)), stretches };
}

export async function readTimedRecordings(samples: string): Promise<TimedRecording[]> {
  const found: TimedRecording[] = [];
  const ami = join(samples, 'ami-clips');
  for (const name of readdirSync(ami).sort())
    if (name.endsWith('.flac')) found.push(await readAmiClip(ami, name));
  for (const [name, transcript, tier] of PAIRS) {
    const { stretches } = readTranscript(await readText(join(samples, transcript)), { tier });
    found.push({ name, recording: await readRecording(join(samples, name)), stretches });
  }
  return found;
}

/** Played over and over, with its words, until it lasts at least `seconds`. */
export function looped({ name, recording, stretches }: TimedRecording, seconds: number): TimedRecording {
  const period = durationSeconds(recording);
  const copies = range(Math.ceil(seconds / period));
  const channels = recording.channels.map((samples) => joinSamples(copies.map(() => samples)));
  const later = copies.flatMap((copy) =>
    stretches.map((stretch) => ({
      ...stretch,
      words: stretch.words
        .filter(isTimed)
        .map((word) => ({ ...word, start: word.start + copy * period, end: word.end + copy * period })),
    })),
  );
  return { name, recording: { channels }, stretches: later };
}

/** Each of the recordings whose name fits, with the words of each other one. */
export function swappedPairs(recordings: readonly TimedRecording[], name: RegExp): TimedRecording[] {
  const chosen = recordings.filter((one) => name.test(one.name));
  return chosen.flatMap((one) =>
    chosen.filter((other) => other !== one).map(({ stretches }) => ({ ...one, stretches })),
  );
}

export async function mismatchWarnings({ recording, stretches }: TimedRecording): Promise<string[]> {
  const { warnings } = await attachChannels({ stretches }, new Channels(recording));
  return warnings.filter((warning) => /not match|not used/.test(warning));
}
