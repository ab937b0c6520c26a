// Beam search over the attention decoder's symbols. A beam of 1 is greedy search.
import type { Values } from '../tensor/values.js';
import { delinearise } from '../tree/linearise.js';
import type { Leaf } from '../tree/tree.js';
import type { AttentionStep } from './analysis.js';
import type { Decoded } from './decoder.js';
import { allows, CLOSE, extend, WORD, type Constraints, type Derivation } from './derivation.js';

interface Hypothesis {
  readonly derivation: Derivation;
  readonly logProbability: number;
  readonly before?: Hypothesis;
  /** The row of the last step's states that it continues. */
  readonly source: number;
  /** The attention of the step that wrote its last symbol, if that is traced. */
  weights?: readonly number[];
}

/** A hypothesis whose log probability is this far behind the best one's is given up. Chosen on Switchboard dev. */
const MOST_BEHIND = 3;

export interface Search {
  readonly sentence: number;
  readonly constraints: Constraints;
  /** How many finished hypotheses are needed. */
  readonly wanted: number;
  /** Best first. */
  beam: readonly Hypothesis[];
}

/** After the last word, the open brackets can only close, so the network is not asked. */
export function hasWordsLeft({ derivation }: Hypothesis, { length }: Constraints): boolean {
  return derivation.position < length;
}

/** Scores only fall, so nothing overtakes a finished hypothesis at the head of its beam. */
export function isOpen({ beam, constraints, wanted }: Search): boolean {
  return beam.some((hypothesis, rank) => rank < wanted && hasWordsLeft(hypothesis, constraints));
}

/** The next beam. `scores` has a row for each unfinished hypothesis in turn, from `firstRow` on. */
export function advance(
  { beam, constraints, wanted }: Search,
  firstRow: number,
  { dims: [, symbolCount], data: scores }: Values<Float32Array>,
  width: number,
): Hypothesis[] {
  const best: Hypothesis[] = [];
  const mostBehind = wanted > 1 ? Infinity : MOST_BEHIND;
  let floor = -Infinity;
  const keep = (hypothesis: Hypothesis): void => {
    let rank = best.length;
    for (; rank > 0 && best[rank - 1].logProbability < hypothesis.logProbability; rank--)
      best[rank] = best[rank - 1];
    best[rank] = hypothesis;
    floor = best[0].logProbability - mostBehind;
    while (best.length > width || best[best.length - 1].logProbability < floor) best.pop();
    if (best.length === width) floor = best[width - 1].logProbability;
  };
  let source = firstRow;
  for (const before of beam) {
    if (!hasWordsLeft(before, constraints)) {
      keep(before);
      continue;
    }
    for (let symbol = 0; symbol < symbolCount; symbol++) {
      const logProbability = before.logProbability + scores[source * symbolCount + symbol];
      if (logProbability <= floor || !allows(before.derivation, symbol, constraints)) continue;
      const derivation = extend(before.derivation, symbol, constraints.editedSymbol);
      keep({ derivation, logProbability, before, source });
    }
    source++;
  }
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
      [...steps.map(({ symbol }) => symbols[symbol]), ...open.map(() => symbols[CLOSE])],
      leaves,
    ),
    bracketProbabilities,
  };
}

/** Gives each hypothesis that the last step made its row of that step's attention. */
export function noteAttention({ beam, constraints }: Search, { dims, data }: Values<Float32Array>): void {
  for (const hypothesis of beam) {
    const first = hypothesis.source * dims[1];
    hypothesis.weights ??= [...data.subarray(first, first + constraints.length)];
  }
}

export function attentionOf(last: Hypothesis, symbols: readonly string[]): AttentionStep[] {
  const steps: AttentionStep[] = [];
  for (let hypothesis = last; hypothesis.before; hypothesis = hypothesis.before)
    steps.push({ symbol: symbols[hypothesis.derivation.symbol], weights: hypothesis.weights ?? [] });
  return steps.reverse();
}
