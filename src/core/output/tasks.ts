// The model's share of the work, in a form that can be sent to another process.
import type { ModelTraits, SpeechModel, Utterance } from '../model/analysis.js';
import { analyseSegments } from '../parse/analyse.js';
import type { Segment } from '../segment/splitter.js';
import { assemble } from './assemble.js';
import { type OutputFormat, loadWriter } from './formats.js';
import type { WriteOptions, Writer } from './writer.js';

export type Task =
  | { readonly kind: 'segment'; readonly punctuate?: boolean }
  | { readonly kind: 'parse'; readonly options: WriteOptions }
  | { readonly kind: 'write'; readonly format: OutputFormat; readonly options: WriteOptions };

/** Where tasks are performed: on the calling thread, or in a pool of processes. */
export interface Engine {
  readonly traits: ModelTraits;
  /** How many batches one call keeps under way. */
  readonly batchesAhead: number;
  /** With `isLocal`, the items are too large to send to another process. */
  run(task: Task, items: readonly Utterance[], isLocal: boolean): Promise<unknown[]>;
  close?(): void;
}

/** One result for each item: windows to segment, or segments to parse or write. */
export async function perform(
  model: SpeechModel,
  task: Task,
  items: readonly (Utterance | Segment)[],
): Promise<unknown[]> {
  if (task.kind === 'segment') {
    if (task.punctuate && model.scoreWindows) return model.scoreWindows(items);
    return (await model.sentenceEnds(items)).map((ends) => ({ ends }));
  }
  const writer: Omit<Writer, 'open'> =
    task.kind === 'write' ? await loadWriter(task.format) : { needsTrees: true, piece: assemble };
  const analysed = await analyseSegments(
    model,
    items as Segment[],
    { ...task.options, ...writer.analysis },
    writer.needsTrees,
  );
  return analysed.map((sentence) => writer.piece(sentence, task.options));
}

export function localEngine(model: SpeechModel): Engine {
  return {
    traits: model,
    batchesAhead: 1,
    run: (task, items) => perform(model, task, items),
  };
}
