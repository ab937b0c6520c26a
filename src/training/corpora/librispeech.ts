// LibriSpeech, heard as `parse --audio` hears it: a chapter's clips are joined, and aligned with their bare words.
import { basename, join } from 'node:path';
import { z } from 'zod';
import type { AudioOptions } from '../../node/audio/attach-recording.js';
import { readRecording } from '../../node/audio/read-recording.js';
import { channelSamples, joinSamples } from '../../core/audio/recording.js';
import type { Example } from './example.js';
import { numbered, type ImportOptions } from './importer.js';
import { framesAround } from './sentence-frames.js';
import { isFinished, splitSentences } from './punctuated-speech.js';
import { findFiles, readTsv } from './source-files.js';
import { sentenceOfWords } from './word-sentence.js';

/** In a clip with fewer of its words found in the book, missing marks would pass for running speech. */
const MIN_COVERAGE = 0.95;

const clipSchema = z.object({
  file: z.string().regex(/\d+-\d+-\d+\.\w+$/, 'expected a name such as 19-198-0001.flac'),
  speaker: z.string(),
  text_punct: z.string(),
  punct_coverage: z.coerce.number(),
});

type Clip = z.infer<typeof clipSchema>;

export const nameOf = ({ file }: Clip): string => basename(file).replace(/\.\w+$/, '');
const chapterOf = (clip: Clip): string => nameOf(clip).replace(/-\d+$/, '');

/** Runs of punctuated clips from one chapter, in reading order. */
function readingsOf(clips: readonly Clip[]): Clip[][] {
  const readings: Clip[][] = [];
  let previous: Clip | undefined;
  for (const clip of clips.toSorted((a, b) => (a.file < b.file ? -1 : 1))) {
    const usable = clip.punct_coverage >= MIN_COVERAGE;
    if (usable && previous && chapterOf(previous) === chapterOf(clip))
      readings[readings.length - 1].push(clip);
    else if (usable) readings.push([clip]);
    previous = usable ? clip : undefined;
  }
  return readings;
}

export async function readReadings(source: string): Promise<Clip[][]> {
  const [manifest] = await findFiles(source, 'manifest.tsv');
  return readingsOf(await readTsv(manifest, clipSchema));
}

export async function soundOf(clips: readonly Clip[], audioFolder: string): Promise<Int16Array> {
  const sounds: Int16Array[] = [];
  for (const { file } of clips) sounds.push(channelSamples(await readRecording(join(audioFolder, file))));
  return joinSamples(sounds);
}

export async function* importLibriSpeech(
  { source, audio = source, warn }: Pick<ImportOptions, 'source' | 'audio' | 'warn'>,
  hearing: AudioOptions = {},
): AsyncGenerator<Example[]> {
  const { attachAudio } = await import('../../node/audio/attach-recording.js');
  for (const clips of await readReadings(source)) {
    const name = nameOf(clips[0]);
    const words = clips.flatMap((clip) => clip.text_punct.split(' ')).map((word) => ({ word }));
    const recording = { file: name, channels: [await soundOf(clips, audio)] };
    const { transcript, frames, warnings } = await attachAudio(
      { stretches: [{ words }] },
      recording,
      hearing,
    );
    warnings.forEach((warning) => warn(warning));
    // The last sentence may not end in the recording.
    const finished = splitSentences(transcript.stretches[0].words).filter(isFinished);
    const sentences = finished.map((sentence) => {
      const { tokens } = sentenceOfWords(sentence, {});
      return {
        speaker: clips[0].speaker,
        tokens,
        labels: { reparandum: tokens.map(() => 0) },
        question: Number(sentence[sentence.length - 1].word.includes('?')),
        ...framesAround(tokens, frames[0]),
      };
    });
    yield numbered(name, sentences);
  }
}
