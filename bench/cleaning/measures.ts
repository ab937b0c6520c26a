// Compares cleaned text with an editor's version of it. docs/accuracy.md defines the measures.
import { diffArrays } from 'diff';
import sumBy from 'lodash-es/sumBy.js';
import { readText } from '../../src/node/read-text.js';

export interface Pair {
  readonly spoken: string;
  readonly edited: string;
  /** Only the made-up utterances have one. Every word of theirs counts. */
  readonly kind?: string;
}

export interface CleaningScores {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
  readonly lostPerThousand: number;
  readonly exact: number;
}

export async function readPairs(file: string): Promise<Pair[]> {
  return (await readText(file))
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** Editors disagree about fillers and the commonest markers, so these count on neither side. */
const DISPUTED_PHRASES = new Set(['mm hmm', 'uh huh', 'you know', 'i mean', 'kind of', 'sort of']);
const DISPUTED_WORD = /^(u+[hm]+|e+r+m*|a+h+|oh|h?m+|yeah|okay|right|well|so|and|like)$/;

function countedWords(text: string, countsAll: boolean): string[] {
  const words =
    text
      .toLowerCase()
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  if (countsAll) return words;
  const counted: string[] = [];
  for (let at = 0; at < words.length; at++) {
    if (DISPUTED_WORD.test(words[at])) continue;
    if (DISPUTED_PHRASES.has(`${words[at]} ${words[at + 1]}`)) at++;
    else counted.push(words[at]);
  }
  return counted;
}

/** As a recogniser that does no formatting would write it. */
export function unformatted(text: string): string {
  return text
    .toLowerCase()
    .split(/\s|—|--|…/)
    .map((word) => word.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}_%]+$/gu, ''))
    .filter(Boolean)
    .join(' ');
}

export function cleaningScores(pairs: readonly Pair[], outputs: readonly string[]): CleaningScores {
  const counts = pairs.map(({ spoken, edited, kind }, index) => {
    const [said, wanted, output] = [spoken, edited, outputs[index]].map((text) =>
      countedWords(text, kind !== undefined),
    );
    const lost = sumBy(diffArrays(wanted, output), ({ removed, count }) => (removed ? count : 0));
    return {
      wanted: wanted.length,
      lost,
      toRemove: said.length - wanted.length,
      rightlyRemoved: Math.max(0, said.length - output.length - lost),
      exact: Number(wanted.join() === output.join()),
    };
  });
  const [wanted, lost, toRemove, right, exact] = (
    ['wanted', 'lost', 'toRemove', 'rightlyRemoved', 'exact'] as const
  ).map((name) => sumBy(counts, name));
  return {
    precision: (100 * right) / Math.max(1, right + lost),
    recall: (100 * right) / Math.max(1, toRemove),
    f1: (200 * right) / Math.max(1, right + lost + toRemove),
    lostPerThousand: (1000 * lost) / wanted,
    exact: (100 * exact) / pairs.length,
  };
}
