// The report's sentences. The page filters a small index, and unzips only the drawings that it shows.
import { gzipSync } from 'node:zlib';
import chunk from 'lodash-es/chunk.js';
import { fluencyOf } from '../analysis/breakdown.js';
import type { Evaluation } from '../analysis/evaluation.js';
import type { TreePair } from '../analysis/pair.js';
import { f1Of, isExact } from '../analysis/score.js';
import type { SpokenLeaf } from '../analysis/treebank.js';
import { escapeMarkup } from '../drawing/markup.js';
import { drawTreeSvg } from '../drawing/tree-svg.js';
import { isTimed } from '../drawing/word-timeline.js';
import { leavesOf } from '../tree/tree.js';
import { wordsOf, wrongBracketsOf } from './pair-view.js';

export const SENTENCES_PER_ARCHIVE = 32;

export interface ReportSystem extends Evaluation {
  readonly name: string;
}

/** A system, and the position of one of its pairs. */
type Answer = readonly [system: ReportSystem, index: number];

export interface SentenceEntry {
  readonly name: string;
  readonly words: string;
  readonly fluency: string;
  /** For each system that has a pair here, its wrong brackets. */
  readonly wrong: readonly number[];
  readonly types: readonly string[];
}

function drawSide(pair: TreePair, role: 'gold' | 'predicted', marked?: ReadonlySet<number>): string {
  const [own, other]: SpokenLeaf[][] = [pair[role], pair[role === 'gold' ? 'predicted' : 'gold']].map(
    (tree) => leavesOf(tree),
  );
  const times = own.some(isTimed) ? own : other;
  return `<div>${drawTreeSvg({ tree: pair[role], times, marked, role, title: role === 'gold' ? 'Gold' : 'Predicted' })}</div>`;
}

function describeAnswer([{ name, pairs, counts, errors, recipe }, index]: Answer, alone: boolean): string {
  const pair = pairs[index];
  if (isExact(counts[index]))
    return `<p>${escapeMarkup(name)}: every bracket is right.</p>${alone ? `<div class="trees">${drawSide(pair, 'gold')}</div>` : ''}`;
  const wrong = wrongBracketsOf(pair, recipe);
  const items = errors[index].map(
    (error) =>
      `<li><b>${escapeMarkup(error.type)}</b> ${escapeMarkup(error.repair)}: <i>${escapeMarkup(wordsOf(pair.gold, error))}</i></li>`,
  );
  return (
    `<p>${escapeMarkup(name)}: F1 ${f1Of(counts[index].brackets).toFixed(1)}</p><ul>${items.join('')}</ul>` +
    `<div class="trees">${drawSide(pair, 'gold', wrong.gold)}${drawSide(pair, 'predicted', wrong.predicted)}</div>`
  );
}

function describeAnswers(answers: readonly Answer[]): string {
  const allExact = answers.every(([{ counts }, index]) => isExact(counts[index]));
  return answers
    .map((answer, position) => describeAnswer(answer, allExact && position === answers.length - 1))
    .join('');
}

function entryOf(answers: readonly Answer[]): SentenceEntry {
  const [[{ pairs, counts }, first]] = answers;
  const { number, source, gold } = pairs[first];
  return {
    name: source.id ? `${number} · ${source.id}` : String(number),
    words: wordsOf(gold),
    fluency: fluencyOf(counts[first]),
    wrong: answers.map(([{ errors }, index]) =>
      errors[index].reduce((sum, { brackets }) => sum + brackets, 0),
    ),
    types: [...new Set(answers.flatMap(([{ errors }, index]) => errors[index].map(({ type }) => type)))],
  };
}

/** Each archive is base64 of gzip of a JSON list, with the HTML of `SENTENCES_PER_ARCHIVE` entries. */
export function packSentences(systems: readonly ReportSystem[]): {
  entries: SentenceEntry[];
  archives: string[];
} {
  const byNumber = new Map<number, Answer[]>();
  for (const system of systems)
    system.pairs.forEach(({ number }, index) =>
      byNumber.set(number, [...(byNumber.get(number) ?? []), [system, index]]),
    );
  const sentences = [...byNumber].sort(([a], [b]) => a - b).map(([, answers]) => answers);
  return {
    entries: sentences.map(entryOf),
    archives: chunk(sentences, SENTENCES_PER_ARCHIVE).map((some) =>
      gzipSync(JSON.stringify(some.map(describeAnswers))).toString('base64'),
    ),
  };
}
