// EVALB's QUOTE_LABEL: a quotation mark that one tree tags as punctuation and the other as a word is kept in both.
import { leavesOf, type Leaf, type Phrase } from '../core/tree/tree.js';

const QUOTES = ["'", '"', '/'];

interface Quote {
  readonly leaf: Leaf;
  /** How many scored leaves come before it. */
  position: number;
}

/** The leaves to keep although their tags are `deleted`. Only quotes under the `quoteTags` are looked at. */
export function disputedQuotes(
  trees: readonly [gold: Phrase, predicted: Phrase],
  quoteTags: ReadonlySet<string>,
  deleted: ReadonlySet<string>,
): Set<Leaf> {
  const [gold, predicted] = trees.map((tree) => {
    const quotes: Quote[] = [];
    let length = 0;
    for (const leaf of leavesOf(tree)) {
      if (quoteTags.has(leaf.tag) && QUOTES.includes(leaf.word)) quotes.push({ leaf, position: length });
      if (!deleted.has(leaf.tag)) length++;
    }
    return { quotes, length };
  });
  const spared = new Set<Leaf>();
  if (gold.length === predicted.length || predicted.length === 0) return spared;
  let restored = 0;
  const spare = (quotes: readonly Quote[], at: number): void => {
    restored++;
    spared.add(quotes[at].leaf);
    for (const later of quotes.slice(at)) later.position++;
  };
  predicted.quotes.forEach(({ leaf, position }, at) =>
    gold.quotes.forEach((other, otherAt) => {
      if (other.position !== position || deleted.has(other.leaf.tag) === deleted.has(leaf.tag)) return;
      if (deleted.has(leaf.tag)) spare(predicted.quotes, at);
      else spare(gold.quotes, otherAt);
    }),
  );
  // Among several quotes in a row EVALB may put one back twice, and then finds that the words differ.
  return restored > spared.size ? new Set() : spared;
}
