// The words, tags and labels that a model knows, from its training data.
import union from 'lodash-es/union.js';
import type { Example } from './corpora/example.js';
import type { ModelConfig } from '../core/model/config.js';
import { chainsOf, labelsOfChain } from '../core/tree/chains.js';
import { EDITED_LABEL, leavesOf } from '../core/tree/tree.js';
import { usualMilliseconds } from './usual-durations.js';

export type Lexicon = Pick<ModelConfig, 'tags' | 'chains' | 'labels' | 'vocabulary'>;

/** Each chain costs time in every sentence, so those rarer than this are learnt as their outermost label. */
const RAREST_CHAIN_SHARE = 2e-5;
const UNKNOWN_TAG = 'XX';

function increment(counts: Map<string, number>, key: string): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

function commonestFirst(counts: Map<string, number>, least = 1): string[] {
  return [...counts]
    .filter(([, count]) => count >= least)
    .sort((a, b) => b[1] - a[1])
    .map(([key]) => key);
}

export function countWords(examples: readonly Pick<Example, 'tokens'>[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { tokens } of examples) for (const { text } of tokens) increment(counts, text);
  return counts;
}

export interface LexiconSetting {
  readonly language: string;
  readonly vocabularySize: number;
  /** Words that have pretrained vectors, commonest first. They fill the room that the data's repeated words leave. */
  readonly extraWords: readonly string[];
  /** Its entries keep their places, so that its weights keep their meaning. */
  readonly base?: Lexicon;
}

export async function buildLexicon(
  examples: readonly Example[],
  { language, vocabularySize, extraWords, base }: LexiconSetting,
): Promise<Lexicon> {
  const [tagCounts, chainCounts] = [new Map<string, number>(), new Map<string, number>()];
  let chainTotal = 0;
  for (const { tree } of examples) {
    if (!tree) continue;
    for (const { tag } of leavesOf(tree)) increment(tagCounts, tag);
    for (const { label } of chainsOf(tree)) {
      increment(chainCounts, label);
      chainTotal++;
    }
  }
  const labels = union(base?.labels, commonestFirst(chainCounts).flatMap(labelsOfChain), [EDITED_LABEL]);
  const chains = union(base?.chains, commonestFirst(chainCounts, chainTotal * RAREST_CHAIN_SHARE), labels);
  const tags = union(base?.tags, commonestFirst(tagCounts));

  const counts = countWords(examples);
  const ranked = union([''], commonestFirst(counts, 2), extraWords, commonestFirst(counts)).slice(
    0,
    vocabularySize,
  );
  const words = union(base?.vocabulary.words, ranked);
  const usual = await usualMilliseconds(examples, language);
  const milliseconds = words.map((word, id) => base?.vocabulary.milliseconds[id] ?? usual(word));
  return {
    tags: tags.length > 0 ? tags : [UNKNOWN_TAG],
    chains,
    labels,
    vocabulary: { words, milliseconds },
  };
}
