// F0 contours of questions and statements.
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { z } from 'zod';
import { measureFrames } from '../audio/measure.js';
import { readRecording } from '../audio/read-recording.js';
import { channelSamples } from '../audio/recording.js';
import { InputError } from '../input-error.js';
import { type Contour, contourOf } from '../prosody/question/contour.js';
import { readText } from '../read-text.js';

export interface ContourExample {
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

/** A folder of one-sentence clips, listed in its `manifest.tsv`. Clips with no voiced frame are left out. */
export async function readQuestionClips(folder: string): Promise<ContourExample[]> {
  const file = join(folder, 'manifest.tsv');
  const rows = parse<{ record: unknown; info: { lines: number } }>(await readText(file), {
    columns: (names: string[]) => names.map((name) => name.toLowerCase()),
    delimiter: '\t',
    quote: false,
    trim: true,
    info: true,
    relax_column_count: true,
    skip_records_with_empty_values: true,
  });
  const examples: ContourExample[] = [];
  for (const { record, info } of rows) {
    const { data: clip } = clipSchema.safeParse(record);
    if (!clip)
      throw new InputError(
        'expected the tab-separated columns "file" and "label" (question or statement), named in the first line',
        { file, place: `line ${info.lines}` },
      );
    const contour = contourOf(
      measureFrames(channelSamples(await readRecording(join(folder, clip.file)))).f0Hz,
    );
    const question = clip.label === 'question';
    const wh = question && clip.has_wh_word === '1';
    if (contour)
      examples.push({ contour, question, wh, language: clip.lang, speaker: clip.voice, source: clip.level });
  }
  return examples;
}
