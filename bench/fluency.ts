// Usage: npx tsx bench/fluency.ts SWITCHBOARD/dev.jsonl.gz [MODEL]
// Repair types and each speaker's disfluency rate against Switchboard's markup. The file has the raw trees, in which
// [ reparandum + repair ] is marked. It is parsed from gold sentences, and from each side as one stream of timed words.
import groupBy from 'lodash-es/groupBy.js';
import sumBy from 'lodash-es/sumBy.js';
import { REPAIR_TYPES, type RepairType, repairTypeOf, wordsOfLeaves } from '../src/core/parse/repair-type.js';
import type { Sentence } from '../src/core/parse/sentence.js';
import { tokenise } from '../src/core/tokenise/tokenise.js';
import { isFilledPause } from '../src/core/tokenise/filled-pause.js';
import { isSpoken } from '../src/core/tree/normalise.js';
import { isLeaf, type Tree } from '../src/core/tree/tree.js';
import { correlation } from '../src/evaluation/agreement.js';
import { measureFluency } from '../src/evaluation/fluency/fluency.js';
import type { SpokenLeaf } from '../src/evaluation/treebank.js';
import { Parser } from '../src/node/parser.js';
import { printTable } from './markdown.js';
import { loadTreebank } from '../src/evaluation/load-treebank.js';

interface Side {
  readonly words: { word: string; start?: number | null; end?: number | null }[];
  /** The index after each sentence. */
  readonly ends: number[];
  /** By the index of the word before each interruption point. */
  readonly types: Map<number, RepairType>;
}

/** What a bracket holds so far. A nested repair leaves only its own repair, which is the speaker's last attempt. */
interface OpenRepair {
  said: string[];
  interrupted?: { reparandum: string[]; after: number };
}

function readSide(trees: readonly Tree[]): Side {
  const side: Side = { words: [], ends: [], types: new Map() };
  const open: OpenRepair[] = [];
  const mark = (marker: string): void => {
    const top = open.at(-1);
    if (marker === '\\[') open.push({ said: [] });
    else if (marker === '\\+' && top) {
      top.interrupted = { reparandum: top.said, after: side.words.length - 1 };
      top.said = [];
    } else if (marker === '\\]' && top) {
      open.pop();
      open.at(-1)?.said.push(...top.said);
      if (!top.interrupted) return;
      const [reparandum, repair] = [top.interrupted.reparandum, top.said].map(wordsOfLeaves);
      if (reparandum.length > 0)
        side.types.set(top.interrupted.after, repairTypeOf(reparandum, repair, repair.length > 0));
    }
  };
  const visit = (tree: Tree, isAside: boolean): void => {
    if (!isLeaf(tree)) {
      // Interjections and parentheticals between the interruption and the repair belong to neither.
      const top = open.at(-1);
      const isInterregnum =
        /^(INTJ|PRN)/.test(tree.label) && top?.interrupted !== undefined && top.said.length === 0;
      const isRepeated = isInterregnum && top.interrupted?.reparandum[0] === firstWord(tree);
      return tree.children.forEach((child) => visit(child, isAside || (isInterregnum && !isRepeated)));
    }
    if (!isSpoken(tree)) return mark(tree.word);
    const { start, end } = tree as SpokenLeaf;
    const word = tree.word.toLowerCase();
    const last = side.words.at(-1);
    if (last && wordsOfLeaves(['x', word]).length === 1 && !isFilledPause(word))
      Object.assign(last, { word: last.word + word, end });
    else side.words.push({ word, start, end });
    if (!isAside) open.at(-1)?.said.push(word);
  };
  for (const tree of trees) {
    visit(tree, false);
    open.length = 0;
    side.ends.push(side.words.length);
  }
  return side;
}

const firstWord = (tree: Tree): string =>
  isLeaf(tree) ? tree.word.toLowerCase() : firstWord(tree.children[0]);

const [path, model = 'switchboard'] = process.argv.slice(2);
const parser = await Parser.load({ model });
const { sentences } = await loadTreebank(path);
const sides = Object.values(
  groupBy(sentences, ({ conversation, speaker }) => `${conversation} ${speaker}`),
).map((own) => readSide(own.map(({ tree }) => tree)));

/** Contractions stay whole in a side, so each gold sentence is cut into leaves as a user's words would be. */
async function parseSentences({ words, ends }: Side): Promise<{ parsed: Sentence[]; wordIndexes: number[] }> {
  const leaves = ends.map((end, at) => {
    const firstIndex = ends[at - 1] ?? 0;
    return tokenise(words.slice(firstIndex, end), { firstIndex });
  });
  const stretches = leaves.map((own) => ({
    words: own.map(({ leaf: word, start, end }) => ({ word, start, end })),
  }));
  const parsed = await parser.parse({ stretches }, { asIs: true });
  return { parsed, wordIndexes: leaves.flat().map(({ wordIndex }) => wordIndex) };
}

const percent = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}%`;

async function typesFound(hasSentences: boolean): Promise<void> {
  const pairs: { found: RepairType; gold?: RepairType }[] = [];
  const rates: Record<'all' | 'repairs', [found: number[], gold: number[]]> = {
    all: [[], []],
    repairs: [[], []],
  };
  for (const side of sides) {
    const { words, types } = side;
    const { parsed, wordIndexes } = hasSentences
      ? await parseSentences(side)
      : { parsed: await parser.parse(words), wordIndexes: [...words.keys()] };
    for (const { type, interruption } of parsed.flatMap(({ repairs }) => repairs))
      pairs.push({ found: type, gold: types.get(wordIndexes[interruption.after]) });
    const [{ counts }] = measureFluency(parsed);
    const fillers = sumBy(words, ({ word }) => Number(isFilledPause(word)));
    rates.all[0].push(counts.total / words.length);
    rates.all[1].push((types.size + fillers) / words.length);
    rates.repairs[0].push((counts.total - counts.filler) / words.length);
    rates.repairs[1].push(types.size / words.length);
  }
  const rows = REPAIR_TYPES.map((found) => [
    found,
    ...[...REPAIR_TYPES, undefined].map(
      (gold) => `${pairs.filter((pair) => pair.found === found && pair.gold === gold).length}`,
    ),
  ]);
  printTable(
    hasSentences ? 'Gold sentences' : 'Whole calls',
    ['found, against marked', ...REPAIR_TYPES, 'none'],
    rows,
  );
  const marked = pairs.filter(({ gold }) => gold).length;
  const agreed = pairs.filter(({ found, gold }) => found === gold).length;
  console.log(`\n${pairs.length} repairs found, ${marked} of them at a marked interruption point`);
  console.log(
    `types agree for ${percent(agreed, marked)} of those, and ${percent(agreed, pairs.length)} of all`,
  );
  for (const [name, [found, gold]] of Object.entries(rates))
    console.log(`${name}, ${found.length} speakers: r = ${correlation(found, gold).toFixed(3)}`);
}

await typesFound(true);
await typesFound(false);
