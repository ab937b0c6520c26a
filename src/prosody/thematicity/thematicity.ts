// Mel'čuk's hierarchical thematicity: propositions made of a theme, a rheme and specifiers, which may nest.
import type { Bracket } from '../../core/tree/tree.js';

/** One sentence's words and the labelled spans over them, parents before their children. */
export interface Thematicity {
  readonly words: readonly string[];
  readonly spans: readonly Bracket[];
}

export const isProposition = ({ label }: { readonly label: string }): boolean => label.startsWith('P');

/** The label without its number: `T`, `R`, `SP`, `P` or `FOC`. */
export const kindOf = ({ label }: { readonly label: string }): string => label.replace(/\d.*/, '');

export interface PlacedSpan extends Bracket {
  /** 1 for the main proposition and its parts, 2 for what is embedded in them, and so on. */
  readonly level: number;
  readonly parent?: PlacedSpan;
}

export function placeSpans(spans: readonly Bracket[]): PlacedSpan[] {
  let last: PlacedSpan | undefined;
  return spans.map((span) => {
    let parent = last;
    while (parent && parent.end <= span.start) parent = parent.parent;
    const isPart = parent && isProposition(parent) && !isProposition(span);
    const { label, start, end } = span;
    return (last = { label, start, end, parent, level: (parent?.level ?? 0) + (isPart ? 0 : 1) });
  });
}

/** For each word, the spans that hold it, from the outermost in. */
export function spansByWord({ words, spans }: Thematicity): PlacedSpan[][] {
  const found = words.map((): PlacedSpan[] => []);
  for (const span of placeSpans(spans)) for (let at = span.start; at < span.end; at++) found[at].push(span);
  return found;
}

/** Spans over leaves as spans over their words. A word goes with its first leaf, and one with none with the word before. */
export function spansOverWords(
  spans: readonly Bracket[],
  wordOfLeaf: readonly number[],
  wordCount: number,
): Bracket[] {
  const wordAt = (leaf: number): number => {
    if (leaf === 0) return 0;
    const word = wordOfLeaf.findIndex((index, at) => at >= leaf && index !== wordOfLeaf[at - 1]);
    return wordOfLeaf[word] ?? wordCount;
  };
  return spans
    .map(({ label, start, end }) => ({ label, start: wordAt(start), end: wordAt(end) }))
    .filter(({ start, end }) => start < end);
}
