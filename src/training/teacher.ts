// Labels sentences with a model, for a smaller one to learn from.
import { resolve } from 'node:path';
import { InputError } from '../core/input-error.js';
import { readExamples } from './corpora/example-file.js';
import { ExampleWriter } from './corpora/example-writer.js';
import { TOKEN_LABELS, type Example, type SoftBracket } from './corpora/example.js';
import memoize from 'lodash-es/memoize.js';
import { seededRandom } from '../core/tensor/random.js';
import { resegment } from './resegment.js';
import { MAX_SENTENCE_TOKENS, type SpeechModel } from '../core/model/analysis.js';
import { ENCODER_BATCHES, mapInBatches, type BatchPolicy } from '../core/model/batches.js';
import { bracketReader } from '../core/model/chart-decoder.js';
import type { LabelledBatch, Network } from '../core/model/network.js';
import type { Span } from '../core/tree/tree.js';

/** Beliefs weaker than this are not written down. */
const LEAST_PROBABILITY = 0.02;
const SENTENCES_AT_ONCE = 20_000;
const TEACHER_BATCHES = { ...ENCODER_BATCHES, mostTokens: 1024, mostPadding: 64 };
export const GPU_BATCHES = { ...ENCODER_BATCHES, mostTokens: 8192, mostPadding: 1024 };

const rounded = (probability: number): number => Math.round(probability * 100) / 100;

async function softBracketsOf(network: Network, batch: LabelledBatch): Promise<SoftBracket[][]> {
  const likelySpans = batch.sentences.map(({ leaves: { length } }, row) => {
    const probabilityOf = bracketReader(batch, row);
    const spans: (Span & { probability: number })[] = [];
    for (let start = 0; start < length; start++) {
      for (let end = length; end > start; end--) {
        const probability = end - start === length ? 1 : probabilityOf(start, end);
        if (probability >= LEAST_PROBABILITY) spans.push({ start, end, probability });
      }
    }
    return spans;
  });
  const { chains } = network.config;
  const { data } = await (await network.chartDecoder()).chainProbabilities(batch, likelySpans);
  let offset = 0;
  return likelySpans.map((spans) => {
    const brackets: SoftBracket[] = [];
    for (const { start, end, probability: ofSpan } of spans) {
      for (const label of chains) {
        const probability = ofSpan * data[offset++];
        if (probability >= LEAST_PROBABILITY)
          brackets.push({ label, start, end, probability: rounded(probability) });
      }
    }
    return brackets;
  });
}

async function labelBatch(
  network: Network,
  examples: readonly Example[],
  length: number,
): Promise<Example[]> {
  const batch = await network.encode(examples, length, { decoder: 'chart' });
  const constrained = batch.sentences.map((sentence, row) => {
    const gold = examples[row].labels.reparandum;
    return { ...sentence, edited: gold?.map((value) => value >= 0.5) ?? sentence.edited };
  });
  const decoded = await (await network.chartDecoder()).decode({ ...batch, sentences: constrained });
  const softBrackets = await softBracketsOf(network, batch);
  return examples.map((example, row) => {
    const { edited, probabilities, questionProbability } = batch.sentences[row];
    // Where the gold repairs overruled the teacher, its other beliefs belong to another reading.
    const agrees = edited.every((isEdited, position) => isEdited === constrained[row].edited[position]);
    return {
      ...example,
      tree: decoded[row].tree,
      softBrackets: agrees ? softBrackets[row] : undefined,
      labels: Object.fromEntries(
        TOKEN_LABELS.flatMap((name) => {
          const believed = probabilities[name];
          const values = example.labels[name] ?? (believed && Array.from(believed, rounded));
          return values ? [[name, values]] : [];
        }),
      ),
      question: example.question ?? rounded(questionProbability),
    };
  });
}

/**
 * Gives each example the model's tree, its belief in each bracket, and the word labels that the example lacks.
 * Known reparanda are kept, and the tree puts exactly those under EDITED.
 */
export async function labelExamples(
  network: Network,
  examples: readonly Example[],
  batches = TEACHER_BATCHES,
): Promise<Example[]> {
  const isParsable = ({ tokens }: Example): boolean => tokens.length <= MAX_SENTENCE_TOKENS;
  const labelled = await mapInBatches(examples.filter(isParsable), batches, (batch, length) =>
    labelBatch(network, batch, length),
  );
  let next = 0;
  return examples.map((example) => (isParsable(example) ? labelled[next++] : example));
}

export interface LabelOptions {
  /** Only this share of the conversations is labelled and written, and any that have audio or gold repairs. */
  readonly share?: number;
  /** Cuts the examples into sentences first. */
  readonly segmenter?: SpeechModel;
  readonly batches?: BatchPolicy;
  readonly onProgress?: (done: number, total: number) => void;
}

export async function labelFile(
  network: Network,
  file: string,
  out: string,
  { share = 1, segmenter, batches, onProgress }: LabelOptions = {},
): Promise<void> {
  if (resolve(out) === resolve(file))
    throw new InputError('the labels would replace the examples that they are for; choose another --out', {
      file,
    });
  const all = await readExamples(file, network);
  const isPrecious = ({ frames, labels }: Example): boolean =>
    frames !== undefined || (labels.reparandum?.includes(1) ?? false);
  const precious = new Set(all.filter(isPrecious).map(({ conversation }) => conversation));
  const taken = memoize(
    (conversation: string) => precious.has(conversation) || seededRandom(conversation)() < share,
  );
  const sampled = all.filter(({ conversation }) => taken(conversation));
  const examples = segmenter ? await resegment(segmenter, sampled) : sampled;
  const writer = await ExampleWriter.open(out);
  try {
    for (let first = 0; first < examples.length; first += SENTENCES_AT_ONCE) {
      onProgress?.(first, examples.length);
      await writer.add(
        await labelExamples(network, examples.slice(first, first + SENTENCES_AT_ONCE), batches),
      );
    }
    await writer.finish();
    onProgress?.(examples.length, examples.length);
  } finally {
    await writer.discard();
  }
}
