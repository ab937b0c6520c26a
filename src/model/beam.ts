// Beam search over the attention decoder's symbols. A beam of 1 is greedy search.
import { delinearise } from '../tree/linearise.js';
import type { Leaf } from '../tree/tree.js';
import type { Decoded } from './decoder.js';
import { allows, CLOSE, extend, isComplete, WORD, type Constraints, type Derivation } from './derivation.js';

interface Hypothesis {
  readonly derivation: Derivation;
  readonly logProbability: number;
  readonly before?: Hypothesis;
  /** The row of the last step's states that it continues. */
  readonly source: number;
}

export interface Search {
  readonly sentence: number;
  readonly constraints: Constraints;
  /** Best first. */
  beam: readonly Hypothesis[];
}

/** Scores only fall, so nothing overtakes a complete hypothesis at the head of its beam. */
export function isOpen({ beam }: Search): boolean {
  return !isComplete(beam[0].derivation);
}

export function advance(
  beam: readonly Hypothesis[],
  firstRow: number,
  scores: Float32Array,
  symbolCount: number,
  constraints: Constraints,
  width: number,
): Hypothesis[] {
  const best: Hypothesis[] = [];
  const isGoodEnough = (logProbability: number): boolean =>
    best.length < width || logProbability > best[width - 1].logProbability;
  const keep = (hypothesis: Hypothesis): void => {
    best.splice(
      best.findLastIndex((kept) => kept.logProbability >= hypothesis.logProbability) + 1,
      0,
      hypothesis,
    );
    if (best.length > width) best.pop();
  };
  beam.forEach((before, rank) => {
    if (isComplete(before.derivation)) return keep(before);
    const source = firstRow + rank;
    for (let symbol = 0; symbol < symbolCount; symbol++) {
      const logProbability = before.logProbability + scores[source * symbolCount + symbol];
      if (!isGoodEnough(logProbability) || !allows(before.derivation, symbol, constraints)) continue;
      keep({
        derivation: extend(before.derivation, symbol, constraints.editedSymbol),
        logProbability,
        before,
        source,
      });
    }
  });
  return best;
}

/** A bracket's probability is that of its opening symbol times that of its closing one. */
export function readOut(last: Hypothesis, symbols: readonly string[], leaves: readonly Leaf[]): Decoded {
  const steps: { symbol: number; probability: number }[] = [];
  for (let hypothesis = last; hypothesis.before; hypothesis = hypothesis.before) {
    steps.push({
      symbol: hypothesis.derivation.symbol,
      probability: Math.exp(hypothesis.logProbability - hypothesis.before.logProbability),
    });
  }
  const bracketProbabilities: number[] = [];
  const open: number[] = [];
  for (const { symbol, probability } of steps.reverse()) {
    if (symbol === CLOSE) bracketProbabilities[open.pop() as number] *= probability;
    else if (symbol !== WORD) open.push(bracketProbabilities.push(probability) - 1);
  }
  return {
    tree: delinearise(
      steps.map(({ symbol }) => symbols[symbol]),
      leaves,
    ),
    bracketProbabilities,
  };
}
