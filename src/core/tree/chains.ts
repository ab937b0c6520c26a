// Brackets over one span form a unary chain, which the chart decoder labels as a whole: `S+VP`.
import { bracketsOf, type Bracket, type Phrase } from './tree.js';

const JOINER = '+';

/** One bracket for each span of the tree, parents first. */
export function chainsOf(root: Phrase): Bracket[] {
  const chains: Bracket[] = [];
  for (const bracket of bracketsOf(root)) {
    const last = chains.at(-1);
    if (last?.start === bracket.start && last.end === bracket.end) {
      chains[chains.length - 1] = { ...last, label: last.label + JOINER + bracket.label };
    } else chains.push(bracket);
  }
  return chains;
}

/** Outermost first. */
export function labelsOfChain(chain: string): string[] {
  return chain.split(JOINER);
}
