// Reads the files that a recipe learns from.
import { resolve } from 'node:path';
import sumBy from 'lodash-es/sumBy.js';
import { InputError } from '../core/input-error.js';
import { looksDisfluent } from './augmentation/hard-cases.js';
import { SENTENCE_LENGTHS } from './buckets.js';
import { readExamples } from './corpora/example-file.js';
import type { Example } from './corpora/example.js';
import type { Recipe, RecipeSource } from './recipe.js';

export interface Source extends RecipeSource {
  readonly examples: readonly Example[];
}

/** Other sentences have too little to teach for the time that they take, and serve the segmenter alone. */
export function teachesParser({ tree, labels, frames }: Example): boolean {
  return Boolean(tree ?? labels.reparandum ?? frames);
}

/** Fillers are labelled by a list of words, which cannot tell "ER" from "er". Among lower-case words, the capitals can. */
function withInitialsAsWords(example: Example): Example {
  const { tokens, labels } = example;
  const isInitials = (position: number): boolean =>
    tokens[position].inCapitals === true &&
    !tokens[position + 1]?.inCapitals &&
    !tokens[position - 1]?.inCapitals;
  if (!labels.filler?.some((value, position) => value > 0 && isInitials(position))) return example;
  const filler = labels.filler.map((value, position) => (isInitials(position) ? 0 : value));
  return { ...example, labels: { ...labels, filler } };
}

const tokensIn = (sources: readonly Source[]): number =>
  sumBy(sources, ({ examples, passes }) => passes * sumBy(examples, ({ tokens }) => tokens.length));

/** Together, the mixed-in files give each epoch as many tokens as the rest do. */
function balanced(sources: readonly Source[]): Source[] {
  const [own, mixed] = [false, true].map((isMixed) =>
    sources.filter(({ mixedIn = false }) => mixedIn === isMixed),
  );
  const scale = tokensIn(own) / tokensIn(mixed);
  return sources.map((source) =>
    source.mixedIn
      ? { ...source, passes: source.passes * scale, segmenterPasses: source.segmenterPasses * scale }
      : source,
  );
}

export async function readSources(
  recipe: Recipe,
  language: string | undefined,
  folder: string,
  log?: NodeJS.WritableStream,
): Promise<Source[]> {
  if (recipe.train.every(({ mixedIn }) => mixedIn))
    throw new InputError('this recipe names no data: give --train');
  const sources: Source[] = [];
  for (const source of recipe.train) {
    const examples = await readExamples(resolve(folder, source.file), { language });
    const longest = Math.max(...SENTENCE_LENGTHS);
    const tooLong = examples.filter(({ tokens }) => tokens.length > longest).length;
    log?.write(
      `${source.file}: ${examples.length} sentences${tooLong > 0 ? `, of which ${tooLong} pass ${longest} tokens and are not learnt from` : ''}\n`,
    );
    sources.push({ ...source, examples: examples.map(withInitialsAsWords) });
  }
  return balanced(sources);
}

/** Each collection of garbage walks all the examples, so those that only lent their words to the vocabulary are let go. */
export function withoutUnusedExamples(source: Source, hasSegmenter: boolean): Source {
  if (hasSegmenter && source.segmenterPasses > 0) return source;
  return { ...source, examples: source.examples.filter(source.passes > 0 ? teachesParser : looksDisfluent) };
}
