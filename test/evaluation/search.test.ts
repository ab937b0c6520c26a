import { expect, test } from '@jest/globals';
import { compileQuery } from '../../src/core/tree/query.js';
import { wordsOf } from '../../src/evaluation/report/pair-view.js';
import { searchResult, searchTreebank } from '../../src/evaluation/report/search-result.js';
import { writeResult } from '../../src/evaluation/report/table.js';
import { jsonLines, tagged } from '../support/trees.js';
import { readTreebank } from '../../src/evaluation/load-treebank.js';

const line = (speaker: string, id: string, tree: string, ...words: [string, ...number[]][]) => ({
  speaker,
  id,
  tree: tagged(tree),
  words: words.map(([word, start, end, prominence, boundary]) => ({
    word,
    start,
    end,
    prominence,
    boundary,
  })),
});
const call = await readTreebank(
  jsonLines(
    line(
      'A',
      'a1',
      '(S (NP the cat) (VP left))',
      ['the', 0, 0.1, 0, 0],
      ['cat', 0.1, 0.4, 2, 1.2],
      ['left', 0.7, 1, 0.5, 1.5],
    ),
    line('B', 'b1', '(S (NP it) (VP did))', ['it', 1, 1.1, 0, 0], ['did', 1.1, 1.3, 1, 1.3]),
    line('A', 'a2', '(S (NP we) (VP stayed))', ['we', 2, 2.2, 1.5, 0.1], ['stayed', 2.2, 2.6, 0.2, 1.1]),
  ),
);
const found = (query: string) => searchTreebank(call, compileQuery(query));

test.each([
  ['NP {pauseAfter >= 0.3}', ['the cat']],
  ['NP !{pauseAfter >= 0.3}', ['it', 'we']],
  ['S {pauseBefore = 1}', ['we stayed']],
  ['NP{prominence>1}', ['the cat', 'we']],
  ['NP {firstProminence > 1}', ['we']],
  ['VP {boundaryBefore > 1} | {lastProminence < 0.3}', ['left', 'stayed']],
  ['S < (VP {boundaryAfter > 1.2} {duration <= 0.2})', ['it did']],
])('%s', (query, words) =>
  expect(found(query).map(({ sentence, match }) => wordsOf(sentence, match))).toEqual(words),
);

test('a question about pauses is refused where no word has times', async () => {
  const bare = await readTreebank(tagged('(S (NP we) go)'), 'bare.mrg');
  expect(() => searchTreebank(bare, compileQuery('S < (NP {pauseAfter > 0})'))).toThrow(
    'bare.mrg: no word has a known pauseAfter',
  );
});

test('CSV names the speaker and the sentence', () => {
  const [header, row] = writeResult(searchResult(found('VP < (__ < did)'), 'speech'), 'csv').split('\n');
  expect(header).toBe('File,Line,Start,End,Before,Match,After,Tree,Speaker,Id,Recipe');
  expect(row).toMatch(/^,2,1.1,1.3,it,did,,.*,B,b1,speech$/);
});
