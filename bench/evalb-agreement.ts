// Usage: npx tsx bench/evalb-agreement.ts EVALB GOLD.jsonl.gz
// Compares `score --prm` with EVALB under its two stock parameter files. EVALB is the folder of the compiled program.
// The prediction is the raw gold trees, damaged at random, and both sides gain quotation marks with random tags.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { randomBelow, seededRandom } from '../src/core/tensor/random.js';
import { writeTree } from '../src/core/tree/brackets.js';
import { isLeaf, type Phrase, type Tree } from '../src/core/tree/tree.js';
import { readEvalbParameters } from '../src/evaluation/evalb-parameters.js';
import { pairTrees } from '../src/evaluation/pair-trees.js';
import { writeEvalbLayout } from '../src/evaluation/report/evalb-layout.js';
import { countPairs } from '../src/evaluation/score.js';
import { loadTreebank } from '../src/evaluation/load-treebank.js';

const [evalb, goldPath] = process.argv.slice(2);
const random = seededRandom(1);
const oneIn = (count: number): boolean => randomBelow(count, random) === 0;
const anyOf = (choices: readonly string[]): string => choices[randomBelow(choices.length, random)];
const QUOTE_TAGS = ['``', "''", 'POS', 'NN', ':', 'SYM'];
const LABELS = ['NP', 'ADVP', 'PRT', 'PP-LOC', 'S=1', 'TOP', 'S1'];

function withQuotes(tree: Tree): Tree[] {
  if (!isLeaf(tree)) return [{ ...tree, children: tree.children.flatMap(withQuotes) }];
  return oneIn(60) ? [tree, { tag: anyOf(QUOTE_TAGS), word: anyOf(["'", '"', '/']) }] : [tree];
}

function damaged(tree: Tree): Tree[] {
  if (isLeaf(tree)) {
    if (/^['"/]$/.test(tree.word)) return [{ ...tree, tag: anyOf(QUOTE_TAGS) }];
    return [oneIn(200) ? { ...tree, tag: anyOf(['NN', ',', '?']) } : tree];
  }
  const children = tree.children.flatMap(damaged);
  if (oneIn(15)) return children;
  const label = oneIn(15) ? anyOf(LABELS) : tree.label;
  return [
    {
      label,
      children: oneIn(15)
        ? [{ label: 'VP', children: children.slice(0, 2) }, ...children.slice(2)]
        : children,
    },
  ];
}

const gold = (await loadTreebank(goldPath)).sentences.map(({ tree }) => withQuotes(tree)[0] as Phrase);
// Some roots have no label, as in the Treebank's own files, and some parses fail.
const rooted = (trees: readonly Tree[], at: number): string =>
  `(${at % 3 ? 'TOP' : ''} ${trees.map((tree) => writeTree(tree)).join(' ')})\n`;
const folder = mkdtempSync(join(tmpdir(), 'speechtree-'));
const paths = ['gold', 'predicted'].map((name) => join(folder, name));
writeFileSync(paths[0], gold.map((tree, at) => rooted([tree], at)).join(''));
writeFileSync(paths[1], gold.map((tree, at) => (oneIn(100) ? '(())\n' : rooted(damaged(tree), at))).join(''));
const treebanks = await Promise.all(paths.map(loadTreebank));

console.log('parameters\tsentences\tskipped\tlines that differ');
for (const name of ['COLLINS.prm', 'new.prm']) {
  const text = `${readFileSync(join(evalb, name), 'utf8')}\nMAX_ERROR 100000\n`;
  writeFileSync(join(folder, name), text);
  const theirs = spawnSync(join(evalb, 'evalb'), ['-p', join(folder, name), ...paths], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  }).stdout.split('\n');
  const pairing = pairTrees(treebanks[0], treebanks[1], { recipe: readEvalbParameters(text, name) });
  const ours = writeEvalbLayout(pairing, countPairs(pairing)).split('\n');
  const differing = theirs.filter((line, at) => line !== ours[at]);
  console.log([name, gold.length, pairing.skipped.length, differing.length].join('\t'));
  if (differing.length > 0) process.exitCode = 1;
}
rmSync(folder, { recursive: true });
