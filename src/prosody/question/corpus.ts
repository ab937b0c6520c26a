// F0 contours of questions and statements.
import { join } from 'node:path';
import groupBy from 'lodash-es/groupBy.js';
import { z } from 'zod';
import { frameAt } from '../../core/audio/intervals.js';
import { measureFrames } from '../../core/audio/measure.js';
import { readRecording } from '../../node/audio/read-recording.js';
import { channelSamples } from '../../core/audio/recording.js';
import { againstUsualPitch, type Contour, contourOf, heardContour } from './contour.js';
import { readConllu, type Syllable } from '../../training/corpora/conllu.js';
import { findFiles, readTsv, stemOf } from '../../training/corpora/source-files.js';

export interface ContourExample {
  /** Against the speaker's usual pitch. */
  readonly contour: Contour;
  readonly question: boolean;
  /** Whether it is a question with a word such as "who" or "why". */
  readonly wh: boolean;
  readonly language: string;
  readonly speaker: string;
  /** The scene or the recording. */
  readonly source: string;
}

const clipSchema = z.object({
  file: z.string().min(1),
  label: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['question', 'statement'])),
  lang: z.string().default(''),
  voice: z.string().default(''),
  level: z.string().default(''),
  has_wh_word: z.string().optional(),
});

function bySpeakersPitch(examples: readonly ContourExample[]): ContourExample[] {
  return Object.values(groupBy(examples, ({ language, speaker }) => `${language} ${speaker}`)).flatMap(
    (own) =>
      againstUsualPitch(own.map(({ contour }) => contour)).map((contour, at) => ({ ...own[at], contour })),
  );
}

/** A folder of one-sentence clips, listed in its `manifest.tsv`. Clips with no voiced frame are left out. */
export async function readQuestionClips(folder: string): Promise<ContourExample[]> {
  const examples: ContourExample[] = [];
  for (const row of await readTsv(join(folder, 'manifest.tsv'), clipSchema)) {
    const contour = heardContour(measureFrames(channelSamples(await readRecording(join(folder, row.file)))));
    const question = row.label === 'question';
    const wh = question && row.has_wh_word === '1';
    if (contour)
      examples.push({ contour, question, wh, language: row.lang, speaker: row.voice, source: row.level });
  }
  return bySpeakersPitch(examples);
}

const NAIJA_WH_WORD = /^(wetin|what|who|which|where|when|why|how)$/;

/** The middle of each syllable is voiced, around its mean F0 and along the slope that its code gives. */
function pitchOfSyllables(syllables: readonly Syllable[]): Float32Array {
  const frame = (seconds: number): number => frameAt(seconds - syllables[0].start);
  const f0Hz = new Float32Array(Math.max(0, ...syllables.map(({ end }) => frame(end))));
  for (const { start, end, meanF0Hz, riseSemitones } of syllables) {
    const [first, last] = [frame(start + (end - start) / 4), frame(end - (end - start) / 8)];
    for (let at = first; at < last; at++)
      f0Hz[at] = (meanF0Hz ?? 0) * 2 ** ((riseSemitones * ((at - first + 0.5) / (last - first) - 0.5)) / 12);
  }
  return f0Hz;
}

/** Naija's units that end in `?//` or `//`. Exclamations and unfinished units are left out. */
export async function readNaijaContours(folder: string): Promise<ContourExample[]> {
  const examples: ContourExample[] = [];
  for (const file of await findFiles(folder, '.conllu')) {
    for (const { comments, words } of await readConllu(file)) {
      const mark = words.at(-1)?.form;
      const contour =
        (mark === '//' || mark === '?//') &&
        contourOf(pitchOfSyllables(words.flatMap(({ syllables }) => syllables)));
      const question = mark === '?//';
      const wh = question && words.some(({ lemma }) => NAIJA_WH_WORD.test(lemma));
      const source = stemOf(file);
      if (contour)
        examples.push({
          contour,
          question,
          wh,
          language: 'pcm',
          speaker: comments.speaker_id ?? source,
          source,
        });
    }
  }
  return bySpeakersPitch(examples);
}
