import { expect, test } from '@jest/globals';
import * as fc from 'fast-check';
import { projectConstituents } from '../../../src/training/corpora/dependencies/constituents.js';
import { rehangRepairs } from '../../../src/training/corpora/dependencies/repairs.js';
import { writeTree } from '../../../src/core/tree/brackets.js';
import { leavesOf } from '../../../src/core/tree/tree.js';
import { folderOf, imported, labelled, textOf } from './folder.js';

/** Each row is `id form tag head relation misc`. */
function conllu(speaker: string, ...rows: string[]) {
  const lines = rows.map((row) => {
    const [id, form, tag, head, relation, misc = '_'] = row.split(' ');
    return [id, form, form, tag, '_', '_', head, relation, '_', misc].join('\t');
  });
  return `# speaker_id = ${speaker}\n${lines.join('\n')}\n\n`;
}

test("Naija's markup bounds the reparandum, and no mark or pause is left", async () => {
  const text = conllu(
    'Sp0',
    '1 Ada PROPN 3 subj',
    '2 { PUNCT 3 punct',
    '3 go AUX 0 root',
    '4 bu~ X 3 comp:aux',
    '5 || PUNCT 7 punct',
    '6 # PUNCT 7 punct',
    '7 go AUX 3 conj:dicto',
    '8 } PUNCT 3 punct',
    '9 sell VERB 7 comp:aux',
    '10 yam NOUN 9 comp:obj',
    '11 ?// PUNCT 3 punct',
  );
  const [example] = (await imported('naija', folderOf({ 'a.conllu': text }))).splits.train;
  expect(writeTree(example.tree!)).toBe(
    '(TOP (S (NP (PROPN ada)) (EDITED (VP (AUX go) (X bu-))) (AUX go) (VP (VERB sell) (NP (NOUN yam)))))',
  );
  expect([textOf(example), example.question, example.tokens[0].capitalised]).toEqual([
    'ada go bu- go sell yam',
    1,
    false,
  ]);
});

test('in Rhapsodie a subject that is said again is part of the reparandum, and a filler is not', async () => {
  const text = conllu(
    'x',
    '1 demain ADV 3 mod',
    '2 il PRON 3 subj',
    '3 part VERB 0 root',
    '4 euh INTJ 3 discourse',
    '5 elle PRON 6 subj',
    '6 part VERB 3 repair',
    '7 . PUNCT 3 punct',
  );
  const [example] = (await imported('rhapsodie', folderOf({ 'a.conllu': text }))).splits.train;
  expect([labelled(example, 'reparandum'), labelled(example, 'filler')]).toEqual(['il part', 'euh']);
});

test('syllables become frames that rise with the contour code and are silent in a pause', async () => {
  const text = conllu(
    'x',
    '1 tu PRON 2 subj AlignBegin=1000|AlignEnd=1200',
    '1.1 _ _ 1 _ AlignBegin=1000|AlignEnd=1200|MeanF0=100|AvgAmplitude=60|Glo=mm',
    '2 viens VERB 0 root AlignBegin=1500|AlignEnd=1700|Syl1AlignBegin=1500|Syl1AlignEnd=1700|Syl1MeanF0=200|Syl1AvgAmplitude=70|Syl1Glo=mh',
  );
  const [{ frames }] = (await imported('rhapsodie', folderOf({ 'a.conllu': text }))).splits.train;
  const at = (seconds: number) =>
    frames!.values.subarray(Math.round((seconds - frames!.startSeconds) * 100) * 6);
  const [level, pause, rising] = [at(1.1), at(1.35), at(1.6)];
  expect([level[0], pause[0], rising[0]]).toEqual([1, 0, 1]);
  expect([Math.sign(level[1]), Math.sign(rising[1])]).toEqual([-1, 1]);
  expect([level[2], Math.sign(rising[2])]).toEqual([0, 1]);
  expect([level[3], rising[3]]).toEqual([-0.5, 0]);
  expect(pause[3]).toBeLessThanOrEqual(-2);
});

test('heads that run in a circle are refused', async () => {
  const source = folderOf({ 'a.conllu': conllu('x', '1 a X 2 mod', '2 b X 1 mod') });
  await expect(imported('naija', source)).rejects.toThrow(
    'the sentence at line 2: the heads of word 1 do not lead to the root',
  );
});

test('any dependency tree, with any crossings and repairs, keeps its words in order', async () => {
  const node = fc.record({
    rank: fc.nat(),
    pick: fc.nat(),
    relation: fc.constantFrom('subj', 'mod', 'repair', 'discourse'),
  });
  const keepsOrder = fc.property(fc.array(node, { minLength: 1, maxLength: 12 }), (nodes) => {
    const byRank = [...nodes.keys()].sort((a, b) => nodes[a].rank - nodes[b].rank);
    const words = nodes.map(({ pick, relation }, index) => {
      const depth = byRank.indexOf(index);
      return { word: `w${index}`, tag: 'NOUN', relation, head: depth === 0 ? -1 : byRank[pick % depth] };
    });
    const leaves = leavesOf(projectConstituents(rehangRepairs(words, [])));
    expect(leaves.map(({ word }) => word)).toEqual(words.map(({ word }) => word));
  });
  await fc.assert(keepsOrder, { seed: 1, numRuns: 500 });
});
