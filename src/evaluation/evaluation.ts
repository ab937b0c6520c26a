import type { Counts } from './counts.js';
import { findErrors, type ErrorScheme, type ParseError } from './errors/find-errors.js';
import type { Pairing } from './pair.js';
import { countPairs } from './score.js';

/** A pairing with the counts and the errors of each pair. */
export interface Evaluation extends Pairing {
  readonly counts: readonly Counts[];
  readonly errors: readonly (readonly ParseError[])[];
}

export const evaluate = (pairing: Pairing, scheme?: ErrorScheme): Evaluation => ({
  ...pairing,
  counts: countPairs(pairing),
  errors: pairing.tagsOnly ? pairing.pairs.map(() => []) : findErrors(pairing, scheme),
});
