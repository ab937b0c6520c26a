import type { Command } from 'commander';
import type { ReadOptions } from '../core/documents/read-options.js';
import { InputError } from '../core/input-error.js';
import { checkAnalyseOptions, DEFAULT_THRESHOLD } from '../core/parse/analyse.js';
import type { Sentence } from '../core/parse/sentence.js';
import type { ParseOptions } from '../core/parser.js';
import { checkedFluencyOptions, type FluencyOptions, measureFluency } from '../evaluation/fluency/fluency.js';
import { DEFAULT_PAUSE_LIMITS } from '../evaluation/fluency/timing.js';
import { fluencyResult, type FluencyRow } from '../evaluation/report/fluency-result.js';
import { writeResult } from '../evaluation/report/table.js';
import { listInputs } from '../node/archive.js';
import { displayName, streamText } from '../node/read-text.js';
import { PooledRenderer } from '../node/renderer.js';
import { transcriptDecoding } from '../core/documents/decode-text.js';
import { streamTranscript } from '../core/documents/stream.js';
import { addAudioOptions } from './audio-options.js';
import { decimalNumber } from './decimal-number.js';
import { print, printMessage } from './print.js';
import { showProgress } from './progress.js';
import { addReadOptions } from './read-options.js';
import { addFormatOptions, type ResultFormat } from './scoring-options.js';
import { reporting } from './terminal.js';

interface Options extends ReadOptions, ParseOptions, FluencyOptions {
  readonly model?: string;
  readonly format: ResultFormat;
}

/** So many timed words without one pause are the mark of a recogniser that stretches words over the silences. */
const SUSPECT_WORDS = 100;

async function rowsOf(path: string, renderer: PooledRenderer, options: Options): Promise<FluencyRow[]> {
  const file = displayName(path);
  const warn = (text: string): void => printMessage(`warning: ${text}`);
  const parts = streamTranscript(streamText(path, transcriptDecoding(options)), {
    ...options,
    file,
    locates: false,
  });
  const batches: (readonly Sentence[])[] = [];
  for await (const batch of renderer.sentences(parts, {
    ...options,
    file,
    onWarning: warn,
    onProgress: showProgress,
  }))
    batches.push(batch);
  const speakers = measureFluency(batches.flat(), options);
  if (speakers.length === 0) throw new InputError('there are no words', { file });
  if (speakers.some(({ pauses, words }) => pauses === 0 && words >= SUSPECT_WORDS))
    warn(`${file}: the word times show no pause; if they hide the pauses, --audio finds them`);
  return speakers.map((speaker) => ({ file, ...speaker }));
}

async function run(paths: string[], options: Options): Promise<void> {
  checkAnalyseOptions(options);
  const checked = { ...checkedFluencyOptions(options), threshold: options.threshold ?? DEFAULT_THRESHOLD };
  const inputs = await listInputs(paths);
  if (options.audio !== undefined && inputs.length > 1)
    throw new InputError('--audio is the recording of one transcript, but several were named');
  const renderer = await PooledRenderer.load({ model: options.model });
  const rows: FluencyRow[] = [];
  try {
    for (const { path } of inputs)
      await reporting(path, async () => void rows.push(...(await rowsOf(path, renderer, options))));
  } finally {
    renderer.close();
  }
  if (rows.length > 0)
    await print(writeResult(fluencyResult(rows, checked, options.format === 'csv'), options.format));
}

export function register(program: Command): void {
  const { minPause, maxPause } = DEFAULT_PAUSE_LIMITS;
  const command = program
    .command('fluency')
    .description("measure each speaker's disfluencies, speech rate, pauses and sentence length")
    .argument('<files...>', 'transcripts or folders of them; - is standard input')
    .option('--min-pause <seconds>', 'the shortest silence that is a pause', decimalNumber, minPause)
    .option(
      '--max-pause <seconds>',
      'a longer silence ends the turn, and is not counted',
      decimalNumber,
      maxPause,
    )
    .option('--model <name|dir>', 'a model in the package, or the folder of one')
    .option('--threshold <p>', 'least probability of a disfluent word (default: 0.5)', decimalNumber)
    .option('--as-is', 'take each line as one sentence and each word as one leaf')
    .option('--audio <file>', 'the recording, for word times or pauses that the transcript lacks');
  addFormatOptions(addReadOptions(addAudioOptions(command))).action(run);
}
