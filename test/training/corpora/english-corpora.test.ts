import { expect, test } from '@jest/globals';
import { writeTree } from '../../../src/core/tree/brackets.js';
import { folderOf, imported, labelled, textOf } from './folder.js';

/** Each row is `kind token act type path`, and lasts a tenth of a second. */
function meeting(rows: string[], hasLayer = true) {
  const header = 'speaker start end kind token da_index da_type disfluency_path reparandum';
  const lines = rows.map(
    (row, index) =>
      `S1 ${index / 10} ${(index + 1) / 10} ${row} ${hasLayer ? Number(row.includes('reparandum')) : '_'}`,
  );
  return [header, ...lines].join('\n').replaceAll(' ', '\t');
}

const amiRows = [
  'word Um 0 stl hesit#1',
  'punc . 0 stl _',
  'word the 1 inf repeat#2/reparandum#3',
  'word the 1 inf repeat#2/reparans#4',
  'word T_V_s 1 inf _',
  'word is 1 inf mistake#5/reparandum#6',
  'trunc br 1 inf stutter#7',
  'word broken 1 inf _',
  'punc . 1 inf _',
  'word We 2 el.inf disrupt#8',
  'disfmarker _ 2 el.inf _',
  'word Who 2 el.inf _',
  'word knows 2 el.inf _',
  'punc ? 2 el.inf _',
];

test("AMI's acts become Switchboard's sentences, and its reparanda Switchboard's", async () => {
  const source = folderOf({ 'ES2006a.tsv': meeting(amiRows), 'EN2001a.tsv': meeting(amiRows, false) });
  const { dev, train } = (await imported('ami', source)).splits;
  expect(dev.map(textOf)).toEqual(['um, the the tvs is br- broken.', 'we', 'who knows?']);
  expect(dev.map(({ question }) => question)).toEqual([0, undefined, 1]);
  expect([labelled(dev[0], 'reparandum'), labelled(train[0], 'reparandum')]).toEqual(['the br-', undefined]);
  expect(labelled((await imported('ami-published', source)).splits.dev[0], 'reparandum')).toBe('the is');
});

test("ICSI's acts become sentences with times, and the meeting that MASC has is left out", async () => {
  const dadb = [
    '1,3,a,A,1+1.5+o_k|1.5+2+is|2+2.2+the-|2.2+2.4+th-|XXXX+XXXX+<the>|2.6+3+v_a_d|3+3.5+on,s^bk|qy^rt,c1,me1',
    '9,10,b,A,9+10+so,fh,c1,me1',
    '10,11,c,A,10+11+thanks,z,c1,me1',
    '12,13,d,D,,,c1,me1',
  ].join('\n');
  const trans = [
    'a,okay | is the - th- - the v a d on ?,o_k | is the- - th- - the v_a_d on ?',
    'b,so ==,so ==',
    'c,thanks .,thanks .',
  ].join('\n');
  const { splits } = await imported(
    'icsi',
    folderOf({ 'Bmr001.dadb': dadb, 'Bmr001.trans': trans, 'Bed012.dadb': dadb, 'Bed012.trans': trans }),
  );
  expect(splits.train.map((example) => [textOf(example), example.question])).toEqual([
    ['okay', 0],
    ['is the, th-, the vad on?', 1],
    ['so thanks.', undefined],
  ]);
  expect(splits.train[1].tokens.map(({ start }) => start)).toEqual([1.5, 2, 2.2, null, 2.6, 3]);
});

test("MASC's trees follow Switchboard's conventions, and headings are dropped", async () => {
  const trees = [
    '( (NP (NN Afternoon) (NN Session)))',
    '( (NP (DT a) (ADJP (NML (CD two) (HYPH -) (NN year)) (HYPH -) (JJ old)) (NML (NN fire) (NN truck)) (NN toy) (. ?) (SU /)))',
    '( (S (REF (NP (NNP HOST))) (: :) (NP-SBJ (PRP I)) (VP (VBP wan) (S (NP-SBJ (-NONE- *)) (VP (TO na) (CODE {TEXT:wanna}) (VP (VB go)))))))',
  ];
  const lines = trees.map((tree) => JSON.stringify({ conversation: 'Bed012', tree })).join('\n');
  const { train } = (await imported('masc', folderOf({ 'spoken.jsonl': lines }))).splits;
  expect(train.map(({ tree, question }) => [writeTree(tree!), question])).toEqual([
    ['(TOP (NP (DT a) (JJ two-year-old) (NN fire) (NN truck) (NN toy)))', 1],
    ['(TOP (S (NP (PRP i)) (VP (VBP want) (S (VP (TO to) (VP (VB go)))))))', 0],
  ]);
});

test('prose has no reparanda, and the readers kept for evaluation are left out', async () => {
  const recording = (name: string, text: string) =>
    `<file>\t${name}.txt\n${text.replaceAll(' ', '\t0\t0\n')}\t0\t0\n`;
  const text = recording('19_1_1_1', "It's far , far away . Is it ?") + recording('1867_1_1_1', 'Kept out .');
  const { train } = (await imported('helsinki-text', folderOf({ 'train_100.txt': text }))).splits;
  expect(
    train.map((example) => [textOf(example), labelled(example, 'reparandum'), example.question]),
  ).toEqual([
    ["it 's far, far away.", '', 0],
    ['is it?', '', 1],
  ]);
});

test('a table that lacks a column is refused with the name of the column', async () => {
  await expect(imported('ami', folderOf({ 'ES2006a.tsv': 'start\tend\n1\t2' }))).rejects.toThrow(
    'ES2006a.tsv: the first line names no column "speaker"',
  );
});

test('the wrong folder, or an option that the corpus cannot use, is refused', async () => {
  await expect(imported('icsi', folderOf())).rejects.toThrow('holds no file that ends in .dadb');
  await expect(imported('ami', folderOf(), { audio: '.' })).rejects.toThrow('and not for ami');
});
