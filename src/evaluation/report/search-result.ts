// What `search` prints.
import { SPEECH_RECIPE } from '../recipe.js';
import { requireMeasures, type SpokenLeaf, type Treebank, type TreebankSentence } from '../treebank.js';
import { printable } from '../../core/output/drawing/markup.js';
import { drawTreeText } from '../../core/output/drawing/tree-text.js';
import { writeTree } from '../../core/tree/brackets.js';
import type { TreeMatch, TreeQuery } from '../../core/tree/query.js';
import { leavesOf, ROOT_LABEL, type Phrase } from '../../core/tree/tree.js';
import { wordsOf } from './pair-view.js';
import type { Result } from './table.js';
import { timesOf } from '../../core/time.js';

export interface Found {
  readonly source: TreebankSentence;
  readonly sentence: Phrase;
  readonly match: TreeMatch;
}

/** Trees are normalised for speech first, unless `raw`. */
export function searchTreebank(treebank: Treebank, query: TreeQuery, { raw = false } = {}): Found[] {
  requireMeasures(treebank, query);
  return treebank.sentences.flatMap((source) => {
    const sentence = raw ? source.tree : SPEECH_RECIPE.prepare(source.tree);
    return query.matches(sentence).map((match) => ({ source, sentence, match }));
  });
}

export function searchResult(found: readonly Found[], recipe: string): Result {
  const matches = found.map(({ source: { file, line, id, speaker }, sentence, match }) => {
    const leaves: SpokenLeaf[] = leavesOf(sentence);
    const times = timesOf(
      leaves.map(({ start = null, end = null }) => ({ start, end })),
      match.start,
      match.end,
    );
    const words = {
      before: wordsOf(sentence, { start: 0, end: match.start }),
      words: wordsOf(sentence, match),
      after: wordsOf(sentence, { start: match.end, end: leaves.length }),
    };
    return { file, line, id, speaker, ...times, ...words, tree: writeTree(match.tree) };
  });
  const rows = matches.map((one) => [
    one.file ?? '',
    one.line,
    one.start,
    one.end,
    one.before,
    one.words,
    one.after,
    one.tree,
    one.speaker ?? '',
    one.id ?? '',
  ]);
  const columns = ['File', 'Line', 'Start', 'End', 'Before', 'Match', 'After', 'Tree', 'Speaker', 'Id'];
  return { data: { matches, recipe }, tables: [{ title: 'Matches', recipe, columns, rows }] };
}

/** The file and line, as grep prints them, and the matching subtree in brackets or drawn. */
export function writeFound({ source, match: { tree } }: Found, drawWidth?: number): string {
  const place = `${source.file}:${source.line}:`;
  if (drawWidth === undefined) return `${printable(`${place} ${writeTree(tree)}`)}\n`;
  return `${printable(place)}\n${drawTreeText({ label: ROOT_LABEL, children: [tree] }, { width: drawWidth })}\n\n`;
}
