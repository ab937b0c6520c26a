// Restored marks and capitals against a transcriber's, word by word. docs/accuracy.md defines the measures.
import type { Tally } from '../../src/evaluation/counts.js';

export const MEASURES = ['comma', 'stop', 'question', 'marks', 'capitals'] as const;
export type Tallies = Record<(typeof MEASURES)[number], Tally>;

const KINDS: [RegExp, keyof Tallies][] = [
  [/[,:]["”’')]*$/, 'comma'],
  [/[.!;…]["”’')]*$/, 'stop'],
  [/\?["”’')]*$/, 'question'],
];

const kindsOf = (word: string): (keyof Tallies)[] => [
  ...KINDS.filter(([pattern]) => pattern.test(word)).flatMap(([, kind]) => [kind, 'marks' as const]),
  ...(/^["“‘'(]*\p{Lu}/u.test(word) ? ['capitals' as const] : []),
];

/** In lower case and with no marks around it, as a recogniser writes it. */
export const bareWord = (word: string): string =>
  word.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}_%]+$/gu, '').toLowerCase();

const isFiller = (word = ''): boolean => /^(u+[hm]+|e+r+m*)$/.test(bareWord(word)) && !/hm|mh/i.test(word);

/** House styles differ on the commas around a filler, so it and the word before it are not counted. */
export function talliesOf(gold: readonly string[], written: readonly string[]): Tallies {
  if (gold.length !== written.length) throw new Error(`the words differ: ${written.join(' ')}`);
  const tallies = Object.fromEntries(MEASURES.map((name) => [name, { gold: 0, predicted: 0, matched: 0 }]));
  gold.forEach((word, position) => {
    if (isFiller(word) || isFiller(gold[position + 1])) return;
    const [wanted, found] = [kindsOf(word), kindsOf(written[position])];
    for (const kind of wanted) tallies[kind].gold++;
    for (const kind of found) {
      tallies[kind].predicted++;
      tallies[kind].matched += Number(kind === 'marks' ? wanted[0] === found[0] : wanted.includes(kind));
    }
  });
  return tallies as Tallies;
}
