import { expect, test } from '@jest/globals';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { evaluate } from '../../../src/evaluation/evaluation.js';
import { countPairs } from '../../../src/evaluation/score.js';
import { drawExamples, examplesOf } from '../../../src/evaluation/report/error-result.js';
import { writeEvalbLayout } from '../../../src/evaluation/report/evalb-layout.js';
import { writeHtmlReport } from '../../../src/evaluation/report/html-report.js';
import { packSentences } from '../../../src/evaluation/report/html-sentences.js';
import { saveHtml } from '../../../src/evaluation/report/save-html.js';
import { searchResult, searchTreebank } from '../../../src/evaluation/report/search-result.js';
import { compileQuery } from '../../../src/core/tree/query.js';
import { speechtree } from '../../support/command.js';
import { temporaryFolder } from '../../support/temporary-folder.js';
import { jsonLines, pairTexts, tagged } from '../../support/trees.js';
import { readTreebank } from '../../../src/evaluation/load-treebank.js';

const GOLD = tagged('(S (EDITED we) we (VP left))');
const PREDICTED = tagged('(S we we (VP left))');

test("EVALB's layout has a line for each sentence, the skipped ones too", async () => {
  const pairing = await pairTexts(`${GOLD}\n${GOLD}`, `${PREDICTED}\n(())`, { skipMismatched: true });
  expect(writeEvalbLayout(pairing, countPairs(pairing)).split('\n').slice(3, 5)).toEqual([
    '   1    3    0   66.67 100.00     2      3    2      0      3     3   100.00',
    '   2    3    2    0.00   0.00     0      0    0      0      0     0     0.00',
  ]);
});

test('an example shows the two trees side by side, with the difference starred', async () => {
  const system = evaluate(await pairTexts(GOLD, PREDICTED));
  const examples = examplesOf(system, system.errors, 'missed-edited');
  expect(drawExamples(examples, system.recipe, 80).split('\n')).toMatchInlineSnapshot(`
   [
     "Sentence 1, Missed EDITED: add EDITED over NN at "we"",
     "gold                   predicted",
     "          S                  S",
     "    ┌─────┴┬────┐       ┌───┬┴───┐",
     " *EDITED*  │    VP      │   │    VP",
     "    │      │    │       │   │    │",
     "    NN     NN   NN      NN  NN   NN",
     "    we     we  left     we  we  left",
     "",
   ]
  `);
  expect(() => examplesOf(system, system.errors, 'Unary')).toThrow('the types found are: Missed EDITED');
});

test("a sentence's trees are drawn once, under all its errors", async () => {
  const system = evaluate(await pairTexts(GOLD, tagged('(S we we left)')));
  const lines = drawExamples(examplesOf(system, system.errors, 'all'), system.recipe, 80).split('\n');
  expect(lines.flatMap((line) => /^(Sentence 1|gold)/.exec(line)?.[0] ?? [])).toEqual([
    'Sentence 1',
    'Sentence 1',
    'gold',
  ]);
});

test('the report sets two systems that cut sentences differently against each other on the same words', async () => {
  const gold = tagged('(S (NP a))\n(S (NP b))\n(S c)');
  const systems = await Promise.all(
    ['(S (NP a) (NP b))\n(S c)', '(S (NP a))\n(S b)\n(S c)'].map(async (text) => ({
      ...evaluate(await pairTexts(gold, tagged(text), { align: true })),
      name: 'trees',
    })),
  );
  expect(packSentences(systems, 'speech').entries).toMatchObject([
    { words: 'a b', systems: [{ f1: 57.1 }, { f1: 85.7 }] },
    { words: 'c', systems: [{ f1: 100 }, { f1: 100 }] },
  ]);
});

test('a match comes with its line, times and context', async () => {
  const words = [{ word: 'we', start: 1, end: 1.25 }, { word: 'we' }, { word: 'left' }];
  const found = searchTreebank(
    await readTreebank(`\n${jsonLines({ tree: GOLD, words })}`),
    compileQuery('EDITED'),
  );
  expect(searchResult(found, 'speech').data).toMatchObject({
    matches: [
      { line: 2, start: 1, end: 1.25, before: '', words: 'we', after: 'we left', tree: '(EDITED (NN we))' },
    ],
  });
});

test('in the report, markup in words, labels and names stays text', async () => {
  const system = evaluate(await pairTexts('(<u> (X </script><img>))', '(S (X </script><img>))'));
  const html = writeHtmlReport('<img>', [{ ...system, name: '<img>' }]);
  const { entries } = JSON.parse(/id="data">(.*?)<\/script>/.exec(html)![1]);
  expect(entries[0].words).toBe('</script><img>');
  expect(html).not.toMatch(/<(img|u)>/);
});

test('a report never overwrites a file of trees', async () => {
  const path = join(temporaryFolder(), 'trees.mrg');
  writeFileSync(path, GOLD);
  await expect(saveHtml(path, '<p>')).rejects.toThrow('is no report');
  expect(readFileSync(path, 'utf8')).toBe(GOLD);
});

test("the command scores parse's output for several calls against a folder of gold files", () => {
  const gold = join(temporaryFolder(), 'gold');
  mkdirSync(gold);
  writeFileSync(join(gold, 'first.mrg.gz'), gzipSync(GOLD));
  writeFileSync(join(gold, 'second.mrg'), tagged('(INTJ oh)'));
  const parsed = jsonLines(
    { file: 'in/second.vtt', tree: tagged('(INTJ oh)') },
    { file: 'in/first.vtt', tree: PREDICTED },
  );
  const { stdout, stderr } = speechtree(['score', gold, '-', '--align', '--json'], parsed);
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toMatchObject({ recall: 75, precision: 100, editedF1: 0, sentenceEndF1: 100 });
});
