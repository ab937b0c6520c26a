// Fluent speech that looks disfluent. Users lose words if it is taken for a repair, and treebanks hold little of it.
import groupBy from 'lodash-es/groupBy.js';
import type { Example } from '../corpora/example.js';
import { randomBelow, type Random } from '../../core/tensor/random.js';
import type { Token } from '../../core/tokenise/token.js';
import { isLeaf, leavesOf, ROOT_LABEL, type Phrase } from '../../core/tree/tree.js';

export function isFluent({ labels: { reparandum } }: Example): boolean {
  return reparandum?.every((value) => value < 0.5) ?? false;
}

/** Whether a fluent sentence holds a doubled word, a repeated pair of words or a marker's words in their plain sense. */
export function looksDisfluent(example: Example): boolean {
  const {
    tokens,
    labels: { marker },
    tree,
  } = example;
  if (!tree || !isFluent(example) || tokens.length > 30) return false;
  const textAt = (position: number): string | undefined => tokens[position]?.text;
  const isPlain = (position: number): boolean => (marker?.[position] ?? 1) < 0.5;
  return tokens.some(({ text }, position) => {
    const pair = `${text} ${textAt(position + 1)}`;
    if (pair === 'you know' || pair === 'i mean' || pair === 'the well') return isPlain(position);
    const repeatsAt = (distance: number): boolean =>
      text === textAt(position + distance) &&
      (distance === 1 ||
        textAt(position + 1) === textAt(position + distance + 1) ||
        tokens[position + distance - 1].punctuation === ',');
    return tokens.length > 3 && [1, 2, 3, 4].some(repeatsAt);
  });
}

/** The clause of a short, finished sentence that starts with its subject or its verb. */
function shortClauseOf(example: Example): Phrase | undefined {
  const { tree, tokens } = example;
  const clause = tree?.children[0];
  if (
    !clause ||
    isLeaf(clause) ||
    !['S', 'SQ'].includes(clause.label) ||
    tokens.length > 6 ||
    !isFluent(example)
  )
    return undefined;
  const tags = leavesOf(clause).map(({ tag }) => tag);
  const isFinished =
    ['.', '?'].includes(tokens[tokens.length - 1].punctuation) && /^(N|JJ|VBD$)/.test(tags[tags.length - 1]);
  return isFinished && /^(PRP$|V|MD)/.test(tags[0]) && !tags.includes('UH') ? clause : undefined;
}

/** Gives a function that joins a short clause to one that starts alike: "we tried, we failed", "is it red or is it blue". */
export function parallelClauses(
  examples: readonly Example[],
): (example: Example, random: Random) => Example | undefined {
  const startOf = ({ tokens }: Example): string => `:${tokens[0].text}`;
  const byStart = groupBy(examples.filter(shortClauseOf), startOf);
  return (first, random) => {
    const clause = shortClauseOf(first);
    const alike = clause && byStart[startOf(first)];
    if (!clause || !alike) return undefined;
    const second = alike[randomBelow(alike.length, random)];
    const [firstEnd, secondEnd] = [first, second].map(({ tokens }) => tokens[tokens.length - 1]);
    if (firstEnd.text === secondEnd.text) return undefined;
    const joiners = clause.label === 'SQ' ? ['or'] : random() < 0.7 ? [] : ['and'];
    const tokens: Token[] = [
      ...first.tokens.with(-1, { ...firstEnd, punctuation: joiners.length > 0 ? '' : ',' }),
      ...joiners.map((text): Token => ({ ...firstEnd, text, punctuation: '', capitalised: false })),
      ...second.tokens.with(0, { ...second.tokens[0], capitalised: false }),
    ].map((token) => ({ ...token, start: null, end: null }));
    const children = [
      clause,
      ...joiners.map((word) => ({ tag: 'CC', word })),
      shortClauseOf(second) as Phrase,
    ];
    const tree = { label: ROOT_LABEL, children: [{ label: clause.label, children }] };
    return { ...first, tokens, tree, softBrackets: undefined, labels: { reparandum: tokens.map(() => 0) } };
  };
}
