// Rewrites training sentences into kinds that users have and the corpora lack. A recipe gives each kind its rate.
import type { Random } from '../../core/tensor/random.js';
import type { Phrase } from '../../core/tree/tree.js';
import type { Example } from '../corpora/example.js';
import { annotatedTreeOf, withAnnotatedTree } from './annotated-tree.js';
import type { Augmentation, Material } from './choices.js';
import { amount, code, initials, spelling, writeNumeral } from './codes.js';
import { isFluent } from './hard-cases.js';
import { addOpener, insertFiller, insertMarker } from './interjections.js';
import { correction, fragment, repetition, restart, wordForm } from './made-up-repairs.js';
import { doubleThat, emphasis, list, parallelClauses, refrain } from './meant-repetition.js';
import { cutOff, dropHesitations, mishear, splitAtHyphens } from './recogniser-errors.js';

/** For fluent English sentences with trees, in this order. Each is tried with its own chance. */
const OF_FLUENT_TREES = {
  cutOff,
  numeral: writeNumeral,
  amount,
  initials,
  refrain,
  parallelClauses,
  list,
  emphasis,
  doubleThat,
  code,
  spelling,
  opener: addOpener,
  correction,
  restart,
  wordForm,
  repetition,
  fragment,
  filler: insertFiller,
  marker: insertMarker,
} satisfies Record<string, Augmentation>;

/** For any sentence, after those. */
const OF_ANY = { dropHesitations, mishear, splitAtHyphens } satisfies Record<string, Augmentation>;

/** These make up times, and the curriculum applies them. */
const OF_TIMES = ['timing', 'attachment', 'borrowedTimes', 'borrowedAudio'] as const;

export const AUGMENTATION_NAMES = [
  ...Object.keys(OF_FLUENT_TREES),
  ...Object.keys(OF_ANY),
  ...OF_TIMES,
] as AugmentationName[];
export type AugmentationName = keyof typeof OF_FLUENT_TREES | keyof typeof OF_ANY | (typeof OF_TIMES)[number];
export type Rates = Partial<Record<AugmentationName, number>>;

/** What a recipe that states no rates gets: enough that fine-tuning does not forget these kinds. */
export const DEFAULT_RATES: Rates = {
  numeral: 0.08,
  code: 0.02,
  parallelClauses: 0.1,
  list: 0.03,
  emphasis: 0.01,
  correction: 0.03,
  repetition: 0.04,
  fragment: 0.01,
  dropHesitations: 0.08,
};

/** Sentences with audio stay as they were said. */
export function augment(
  example: Example,
  rates: Rates,
  material: Material,
  isEnglish: boolean,
  random: Random,
): Example {
  if (example.frames) return example;
  const suited = isEnglish && example.tree && isFluent(example) ? { ...OF_FLUENT_TREES, ...OF_ANY } : OF_ANY;
  let edited: Phrase | undefined;
  for (const [name, change] of Object.entries(suited))
    if (random() < (rates[name as AugmentationName] ?? 0))
      edited = change(edited ?? annotatedTreeOf(example), random, material) ?? edited;
  return edited ? withAnnotatedTree(example, edited) : example;
}
