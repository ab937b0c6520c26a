// The report's sentences. The page filters a small index, and unzips only the drawings that it shows.
import { gzipSync } from 'node:zlib';
import chunk from 'lodash-es/chunk.js';
import { fluencyOf } from '../breakdown.js';
import type { Evaluation } from '../evaluation.js';
import { sharedStretches } from '../pair-trees.js';
import type { TreePair } from '../pair.js';
import { f1Of, isExact } from '../score.js';
import type { SpokenLeaf } from '../treebank.js';
import { escapeMarkup } from '../../core/output/drawing/markup.js';
import { drawTreeSvg } from '../../core/output/drawing/tree-svg.js';
import { isTimed } from '../../core/output/drawing/word-timeline.js';
import { leavesOf } from '../../core/tree/tree.js';
import { wordsOf, wrongBracketsOf } from './pair-view.js';

export const SENTENCES_PER_ARCHIVE = 32;

export interface ReportSystem extends Evaluation {
  readonly name: string;
}

/** A system, and the position of one of its pairs. */
type Answer = readonly [system: ReportSystem, index: number];

/** Each system's answers for the same words. There is one each, unless two aligned systems cut them differently. */
type SystemAnswers = readonly (readonly Answer[])[];

export interface SentenceEntry {
  readonly name: string;
  readonly words: string;
  readonly fluency: string;
  /** Each system's wrong brackets. */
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

function describeStretch(stretch: SystemAnswers): string {
  const answers = stretch.flat();
  const allExact = answers.every(([{ counts }, index]) => isExact(counts[index]));
  return answers
    .map((answer) => describeAnswer(answer, allExact && answer[0] === answers[answers.length - 1][0]))
    .join('');
}

function entryOf(stretch: SystemAnswers): SentenceEntry {
  const answers = stretch.find((own) => own.length > 0) as readonly Answer[];
  const pairs = answers.map(([system, index]) => system.pairs[index]);
  const [{ number, source }] = pairs;
  const errors = stretch.map((own) => own.flatMap(([system, index]) => system.errors[index]));
  const isDisfluent = answers.some(([{ counts }, index]) => fluencyOf(counts[index]) === 'disfluent');
  return {
    name: source.id ? `${number} · ${source.id}` : String(number),
    words: pairs.map(({ gold }) => wordsOf(gold)).join(' '),
    fluency: isDisfluent ? 'disfluent' : 'fluent',
    wrong: errors.map((own) => own.reduce((sum, { brackets }) => sum + brackets, 0)),
    types: [...new Set(errors.flat().map(({ type }) => type))],
  };
}

function stretchesOf(systems: readonly ReportSystem[]): SystemAnswers[] {
  const byNumber = new Map<number, Answer[][]>();
  systems.forEach((system, position) =>
    sharedStretches(system, systems[1 - position] ?? system).forEach((number, index) => {
      const stretch = byNumber.get(number) ?? systems.map((): Answer[] => []);
      stretch[position].push([system, index]);
      byNumber.set(number, stretch);
    }),
  );
  return [...byNumber].sort(([a], [b]) => a - b).map(([, stretch]) => stretch);
}

/** Each archive is base64 of gzip of a JSON list, with the HTML of `SENTENCES_PER_ARCHIVE` entries. */
export function packSentences(systems: readonly ReportSystem[]): {
  entries: SentenceEntry[];
  archives: string[];
} {
  const sentences = stretchesOf(systems);
  return {
    entries: sentences.map(entryOf),
    archives: chunk(sentences, SENTENCES_PER_ARCHIVE).map((some) =>
      gzipSync(JSON.stringify(some.map(describeStretch))).toString('base64'),
    ),
  };
}
