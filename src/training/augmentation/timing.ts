// Plausible times for a sentence that has a tree. Speakers pause where the tree divides most deeply, so these teach
// the model that a clear break settles an attachment, which real times with a teacher's trees cannot.
import type { Random } from '../../core/tensor/random.js';
import { bracketsOf, leavesOf, type Phrase } from '../../core/tree/tree.js';
import type { Example } from '../corpora/example.js';
import { weightedPosition } from './choices.js';

/** Each bracket more that spans a gap makes a break there this much less likely. */
const DEPTH_PENALTY = 0.07;
const CLOSING_BONUS = 2.5;
const TOKENS_A_BREAK = 9;

/** A speaker leans these on the word after them, and pauses there only to hesitate. */
const LEANS_FORWARD = /^(DT|IN|TO|CC|MD|PRP\$|W|EX|\$)/;

/** For the gap after each token but the last, how likely a prosodic break is there. */
function breakWeights(tree: Phrase): number[] {
  const leaves = leavesOf(tree);
  const spans = [
    ...new Map(bracketsOf(tree).map((span) => [span.start * leaves.length + span.end, span])).values(),
  ];
  return leaves.slice(0, -1).map(({ tag, word }, position) => {
    const gap = position + 1;
    const isSubjectPronoun = /^(i|we|he|she|they)$/.test(word) || (tag === 'PRP' && gap <= 2);
    if (
      /^('|n't)/.test(leaves[gap].word) ||
      LEANS_FORWARD.test(tag) ||
      isSubjectPronoun ||
      /^('|(is|are|was|were)$)/.test(word)
    )
      return 0;
    const depth = spans.filter(({ start, end }) => start < gap && gap < end).length;
    const closesPhrase = spans.some(({ start, end }) => end === gap && end - start > 1);
    const opensPhrase = spans.some(({ start }) => start === gap);
    return (
      DEPTH_PENALTY ** depth *
      (closesPhrase ? CLOSING_BONUS : 1) *
      (opensPhrase ? 1 : 0.3) *
      Math.min(3, gap, leaves.length - gap + 1)
    );
  });
}

/** With `breakAfter`, that is the one break. */
export function withPlausibleTimes(
  example: Example,
  usualSeconds: (word: string) => number,
  random: Random,
  breakAfter?: number,
): Example {
  const { tokens, labels } = example;
  const breaks = new Set(breakAfter === undefined ? [] : [breakAfter]);
  const count = breaks.size > 0 ? 0 : Math.round(tokens.length / TOKENS_A_BREAK + random() - 0.2);
  const weights = count > 0 ? breakWeights(example.tree as Phrase) : [];
  for (let left = count; left > 0; left--)
    breaks.add(weightedPosition(weights, (weight, at) => (breaks.has(at) ? 0 : weight), random));
  const tempo = 0.85 + 0.55 * random();
  let clock = 0;
  const timed = tokens.map((token, at) => {
    const hesitates =
      Math.max(labels.interruption?.[at] ?? 0, labels.filler?.[at] ?? 0, labels.filler?.[at + 1] ?? 0) > 0.5;
    const isFinal = breaks.has(at) || at === tokens.length - 1 || (hesitates && random() < 0.6);
    const stretch = Math.exp(0.7 * (random() - random())) * (isFinal ? 1.2 + 0.6 * random() : 1);
    const [start, end] = [clock, clock + usualSeconds(token.text) * tempo * stretch];
    const pausesBriefly = random() < (hesitates ? 0.55 : token.punctuation ? 0.3 : 0.02);
    clock =
      end + (breaks.has(at) ? 0.25 + 0.6 * random() : pausesBriefly ? (hesitates ? 0.6 : 0.2) * random() : 0);
    return { ...token, start, end };
  });
  // The times follow this one tree, so the teacher's doubts no longer apply.
  return { ...example, tokens: timed, softBrackets: undefined };
}
