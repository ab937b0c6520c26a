// Cuts one written word into treebank leaves, with no regard to its neighbours.
import { unescapeWord } from '../tree/escapes.js';
import type { Punctuation } from './token.js';
import { ABBREVIATION, CLITIC, ELIDED, RUN_TOGETHER, isStutter, usualSpelling } from './english.js';

export interface Piece {
  readonly leaf: string;
  readonly text: string;
  /** The piece's place in the written word. */
  readonly from: number;
  readonly to: number;
  /** Its share of the word's time. */
  readonly weight: number;
  readonly capitalised: boolean;
  readonly inCapitals: boolean;
  readonly punctuation: Punctuation;
  readonly dashed: boolean;
}

/** Anything longer is no word of speech, and stays whole. */
const MAX_WORD_LENGTH = 200;

// Letters and digits, with the marks that may stand between them (3.5, 1,000, and/or, uh-huh, lo:ng) or around them.
const RUN =
  /%hesitation|['-]?[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}\p{Cf}]|[-'._/&@+*]+(?<!--|\.\.)(?=[\p{L}\p{N}])|(?<=\d)[,:](?=\d)|(?<=[aeiou]):+(?=\p{L}))*(?:-(?!-)|'|[+#*]+)?|[\p{Sc}%&]/gu;

/** Lower case with plain apostrophes and hyphens, each character in its place. */
export function fold(written: string): string {
  return written
    .replace(/[’‘ʼ`´]/g, "'")
    .replace(/[‐‑]/g, '-')
    .replaceAll('İ', 'I')
    .toLowerCase();
}

/** What a run of marks says of the sentence. An ellipsis or a dash is a break, not an end. */
export function punctuationOf(marks: string): Punctuation {
  if (/[?？]/.test(marks)) return '?';
  if (/[!。！]|(?<!\.)\.(?!\.)/.test(marks)) return '.';
  return /[,;:…—–，、]|\.\.|--|^-$/.test(marks) ? ',' : '';
}

export const isDash = (marks: string): boolean => /[…—–]|\.\.|--|^-$/.test(marks);

const isInCapitals = (written: string): boolean =>
  /^\p{Lu}[\p{N}&.]*\p{Lu}[\p{Lu}\p{N}&.]*s?$/u.test(written);

/** `I` and words in capitals are so wherever they stand, so they say nothing of where a sentence starts. */
export function isCapitalised(written: string): boolean {
  return /^\p{Lu}/u.test(written) && !/^I(?![\p{L}\p{N}])|^\p{Lu}\P{Ll}*\p{Lu}\P{Ll}*$/u.test(written);
}

/** The shares with which the Switchboard times that the model learns from were split. */
function weightOf(leaf: string): number {
  if (leaf.startsWith("'")) return 1;
  return leaf === "n't" ? 2 : Math.max(2, 0.8 * leaf.length);
}

const PLAIN = { weight: 1, capitalised: false, inCapitals: false, punctuation: '', dashed: false } as const;

type Cut = readonly [leaf: string, reading: string];

function cutEnglish(run: string): readonly Cut[] {
  const cuts: Cut[] = [];
  const parts = run.replace(/-$/, '').split('-');
  if (parts.length > 1 && isStutter(parts)) {
    for (const attempt of parts.slice(0, -1)) cuts.push([`${attempt}-`, `${attempt}-`]);
    run = run.slice(cuts.reduce((length, [leaf]) => length + leaf.length, 0));
  }
  const clitics: Cut[] = [];
  // Transcribers also put a hyphen after a whole word that breaks off: "it's-".
  const hyphen = run.endsWith('-') && CLITIC.test(run.slice(0, -1)) ? '-' : '';
  if (hyphen) run = run.slice(0, -1);
  // No word has more than three: "shouldn't've".
  for (let found; clitics.length < 3 && (found = CLITIC.exec(run) ?? /(?<=s)'$/.exec(run));) {
    const clitic = found[0] + (clitics.length === 0 ? hyphen : '');
    clitics.unshift([clitic, clitic]);
    run = run.slice(0, found.index);
  }
  return [...cuts, ...(RUN_TOGETHER.get(run) ?? [[run, usualSpelling(run)] as const]), ...clitics];
}

/** Leaves out quotation marks, and takes in an abbreviation's full stop. */
function bounds(folded: string, match: RegExpExecArray, inQuotes: boolean): [number, number] {
  const run = match[0];
  let from = match.index;
  let to = from + run.length;
  const opensQuote = run.startsWith("'") && !ELIDED.test(run);
  if (opensQuote || (run.startsWith('-') && (from > 0 || !/^-\p{L}/u.test(run)))) from++;
  if (run.endsWith("'") && (opensQuote || inQuotes || !/(s|in)'$/.test(run))) to--;
  if (folded[to] === '.' && ABBREVIATION.test(folded.slice(from, to))) to++;
  return [from, to];
}

export function cutWord(written: string, context: { english: boolean; inQuotes: boolean }): Piece[] {
  const folded = fold(written);
  if (written.length > MAX_WORD_LENGTH) {
    const leaf = folded.trim();
    return leaf ? [{ ...PLAIN, leaf, text: leaf, from: 0, to: written.length }] : [];
  }
  const runs = [...folded.matchAll(RUN)].map((match) => bounds(folded, match, context.inQuotes));
  return runs.flatMap(([start, end], position) => {
    const run = folded.slice(start, end);
    const cuts = context.english ? cutEnglish(run) : [[run, run]];
    const marks = folded.slice(end, runs.at(position + 1)?.[0]).trim();
    let to = start;
    return cuts.map(([leaf, text]): Piece => {
      const from = to;
      to += leaf.length;
      const capitalised = from === start && isCapitalised(written.slice(start, end));
      return {
        leaf,
        text,
        from,
        to,
        weight: weightOf(leaf),
        capitalised,
        inCapitals: (cuts.length === 1 || /^'s$/.test(cuts[1][0])) && isInCapitals(written.slice(from, to)),
        punctuation: to === end ? punctuationOf(marks) : '',
        dashed: to === end && isDash(marks),
      };
    });
  });
}

const TREEBANK_BRACKET = /^-[LR]RB-$/;

/** The whole word as one leaf. The model still reads it apart from its punctuation. */
export function wholeWord(written: string, english: boolean): Piece[] {
  const leaf = TREEBANK_BRACKET.test(written) ? unescapeWord(written) : fold(written).trim();
  if (leaf === '') return [];
  const pieces = cutWord(written, { english, inQuotes: false });
  const last = pieces.at(-1);
  const punctuation = last?.punctuation ?? '';
  const text = last && punctuation ? fold(written).slice(pieces[0].from, last.to) : leaf;
  const { capitalised, inCapitals } = pieces.at(0) ?? PLAIN;
  return [
    {
      leaf,
      text: english ? usualSpelling(text) : text,
      from: 0,
      to: written.length,
      weight: 1,
      capitalised,
      inCapitals,
      punctuation,
      dashed: last?.dashed ?? false,
    },
  ];
}
