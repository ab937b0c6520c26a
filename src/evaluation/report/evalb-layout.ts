// Scores in EVALB's own layout, for the scripts that read it.
import type { Counts } from '../counts.js';
import { requireTrees, type Pairing, type SkippedSentence } from '../pair.js';
import { percent, precisionOf, recallOf, scoresOf } from '../score.js';
import type { TreebankSentence } from '../treebank.js';
import { leavesOf } from '../../core/tree/tree.js';

const STATUS: Record<SkippedSentence['reason'], number> = { 'different words': 1, unparsed: 2 };
const RULE = '='.repeat(76);

interface Row {
  readonly number: number;
  readonly length: number;
  readonly status: number;
  readonly counts?: Counts;
}

/** C rounds an exact half to the even digit, and JavaScript rounds it up. Only eighths are exact halves here. */
function fixed(value: number, width = 6): string {
  const roundsDown = Number.isInteger(value * 8) && (value * 8) % 4 === 1;
  return (roundsDown ? value - 0.001 : value).toFixed(2).padStart(width);
}

const whole = (value: number, width: number): string => String(value).padStart(width);

function sentenceLine({ number, length, status, counts }: Row): string {
  const {
    brackets = { matched: 0, gold: 0, predicted: 0 },
    crossing = 0,
    words = 0,
    correctTags = 0,
  } = counts ?? {};
  return (
    `${whole(number, 4)}  ${whole(length, 3)}    ${status}  ${fixed(recallOf(brackets))} ${fixed(precisionOf(brackets))}   ` +
    `${whole(brackets.matched, 3)}    ${whole(brackets.gold, 3)}  ${whole(brackets.predicted, 3)}    ${whole(crossing, 3)}   ` +
    `${whole(words, 4)}  ${whole(correctTags, 4)}   ${fixed(percent(correctTags, words))}`
  );
}

const sumOf = (counts: readonly Counts[], name: 'crossing' | 'correctTags'): number =>
  counts.reduce((sum, one) => sum + one[name], 0);

function totalLine(counts: readonly Counts[]): string {
  const { recall, precision, brackets, words } = scoresOf(counts);
  const tags = sumOf(counts, 'correctTags');
  return (
    `${fixed(recall, 22)} ${fixed(precision)} ${whole(brackets.matched, 6)} ${whole(brackets.gold, 5)} ${whole(brackets.predicted, 5)}  ` +
    `${whole(sumOf(counts, 'crossing'), 5)}  ${whole(words, 5)} ${whole(tags, 5)}   ${fixed(percent(tags, words))}`
  );
}

function summary(title: string, rows: readonly Row[]): string[] {
  const counts = rows.flatMap((row) => row.counts ?? []);
  const scores = scoresOf(counts);
  const withStatus = (wanted: number): string =>
    whole(rows.filter(({ status }) => status === wanted).length, 6);
  const lines = Object.entries({
    'Number of sentence': whole(rows.length, 6),
    'Number of Error sentence': withStatus(1),
    'Number of Skip  sentence': withStatus(2),
    'Number of Valid sentence': withStatus(0),
    'Bracketing Recall': fixed(scores.recall),
    'Bracketing Precision': fixed(scores.precision),
    'Bracketing FMeasure': fixed(scores.f1),
    'Complete match': fixed(scores.completeMatch),
    'Average crossing': fixed(scores.averageCrossing),
    'No crossing': fixed(scores.noCrossing),
    '2 or less crossing': fixed(scores.twoOrLessCrossing),
    'Tagging accuracy': fixed(percent(sumOf(counts, 'correctTags'), scores.words)),
  });
  return ['', `-- ${title} --`, ...lines.map(([name, value]) => `${name.padEnd(26)}= ${value}`)];
}

export function writeEvalbLayout(pairing: Pairing, counts: readonly Counts[]): string {
  requireTrees(pairing);
  const { pairs, skipped, recipe } = pairing;
  const lengthOf = ({ tree }: TreebankSentence, words?: number): number =>
    recipe.lengthOf?.(tree) ?? words ?? leavesOf(recipe.prepare(tree)).length;
  const rows: Row[] = [
    ...pairs.map(({ number, source }, index) => ({
      number,
      length: lengthOf(source, counts[index].words),
      status: 0,
      counts: counts[index],
    })),
    ...skipped.map(({ number, source, reason }) => ({
      number,
      length: lengthOf(source),
      status: STATUS[reason],
    })),
  ].sort((a, b) => a.number - b.number);
  return [
    '  Sent.                        Matched  Bracket   Cross        Correct Tag',
    ' ID  Len.  Stat. Recal  Prec.  Bracket gold test Bracket Words  Tags Accracy',
    RULE,
    ...rows.map(sentenceLine),
    RULE,
    totalLine(counts),
    '=== Summary ===',
    ...summary('All', rows),
    ...summary(
      `len<=${recipe.cutoffLength}`,
      rows.filter(({ length }) => length <= recipe.cutoffLength),
    ),
    '',
  ].join('\n');
}
