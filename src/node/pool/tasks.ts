// The model's share of the work, in a form that can be sent to another process.
import type { SpeechModel, Utterance } from '../../core/model/analysis.js';
import { analyseSegments } from '../../core/parse/analyse.js';
import type { Segment } from '../../core/segment/splitter.js';
import { type OutputFormat, loadWriter } from '../../core/output/formats.js';
import type { WriteOptions } from '../../core/output/writer.js';

export type Task =
  | { readonly kind: 'segment' }
  | { readonly kind: 'write'; readonly format: OutputFormat; readonly options: WriteOptions };

/** One result for each item: windows to segment, or segments to write. */
export async function perform(
  model: SpeechModel,
  task: Task,
  items: readonly (Utterance | Segment)[],
): Promise<unknown[]> {
  if (task.kind === 'segment') return model.sentenceEnds(items);
  const writer = await loadWriter(task.format);
  const analysed = await analyseSegments(model, items as Segment[], task.options, writer.needsTrees);
  return analysed.map((sentence) => writer.piece(sentence, task.options));
}
