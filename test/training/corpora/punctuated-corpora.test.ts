import { expect, test } from '@jest/globals';
import { writeTree } from '../../../src/core/tree/brackets.js';
import { folderOf, imported, labelled, textOf } from './folder.js';

/** Each word lasts a second if `isTimed`. */
function nlp(text: string, isTimed = false) {
  const rows = text.split(' ').map((word, index) => {
    const [, token, mark] = /^(.*?)([,.?]?)$/.exec(word)!;
    return [token, 1, isTimed ? index : '', isTimed ? index + 1 : '', mark, 'LC'].join('|');
  });
  return ['token|speaker|ts|endTs|punctuation|case', ...rows].join('\n');
}

test("what Rev's editor deleted is a reparandum, unless it was a marker or the sentence was reworded", async () => {
  const verbatim =
    'So, the, the mill is, you know, shut. It shut in May, I mean, in June <laugh>. Folk were very put out by it. Why?';
  const source = folderOf({
    'rev16/verbatim_transcripts/1.nlp': nlp(verbatim),
    'rev16/nonverbatim_transcripts/1.nlp': nlp('The mill is shut. It shut in June. People resented it. Why?'),
    'earnings22/transcripts/nlp_references/4474506.nlp': nlp('Sales rose.'),
    'earnings22/transcripts/force_aligned_nlp_references/4474506.aligned.nlp': nlp('Sales rose.', true),
  });
  const { train, dev } = (await imported('rev', source)).splits;
  expect(train.map((sentence) => labelled(sentence, 'reparandum'))).toEqual(['the', 'in may', undefined, '']);
  expect(labelled(train[1], 'editingTerm')).toBe('i mean');
  expect(train.map(({ question }) => question)).toEqual([0, 0, 0, 1]);
  expect(dev[0].tokens[1]).toMatchObject({ text: 'rose', start: 1, end: 2 });
  expect((await imported('rev-edited', source)).splits.train.map(textOf)[0]).toBe('the mill is shut.');
});

test("Disfl-QA's deletions part into a reparandum and its editing term, and rewordings are left out", async () => {
  const pairs = {
    a: { original: 'Who built the bridge?', disfluent: 'Who built the tower uh no wait the bridge?' },
    b: { original: 'Who rang?', disfluent: 'Did she, no, who was it?' },
  };
  const [corrected, fluent, ...rest] = (
    await imported('disfl-qa', folderOf({ 'train.json': JSON.stringify(pairs) }))
  ).splits.train;
  expect(
    (['reparandum', 'filler', 'editingTerm'] as const).map((label) => labelled(corrected, label)),
  ).toEqual(['the tower', 'uh', 'no wait']);
  expect([textOf(fluent), labelled(fluent, 'reparandum'), rest]).toEqual(['who built the bridge?', '', []]);
});

test.each([
  ['UTF-8', (text: string) => text],
  [
    'UTF-16 with Windows line ends',
    (text: string) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  ],
])('an interview in %s loses its labels, and is cut at its marks', async (_, encode) => {
  const text = 'D: Any cough? Dr. Lee said so.\n\nP : No, um,\nnone.\n';
  const { train } = (await imported('interviews', folderOf({ 'GEN0001.txt': encode(text) }))).splits;
  expect(train.map(textOf)).toEqual(['any cough?', 'dr. lee said so.', 'no, um, none.']);
});

test("a consultation's two TextGrids are merged by time, without the transcribers' marks", async () => {
  const grid = (start: number, text: string) =>
    `File type = "ooTextFile"\nObject class = "TextGrid"\n0 9 <exists> 1\n"IntervalTier" "Speaker" 0 9 1\n${start} 9 "${text}"\n`;
  const source = folderOf({
    'day1_consultation01_doctor.TextGrid': grid(5, 'Since <UNSURE>when</UNSURE>?'),
    'day1_consultation01_patient.TextGrid': grid(1, 'It <UNIN/> aches.'),
  });
  const { train } = (await imported('primock57', source)).splits;
  expect(train.map((sentence) => `${sentence.speaker}: ${textOf(sentence)}`)).toEqual([
    'patient: it aches.',
    'doctor: since when?',
  ]);
});

test("Mississippi State's words are read from the last column alone, and only for training calls", async () => {
  const rows = [
    [0, 1, 'TREEBANK', 'ask'],
    [1, 2, '---', 'them_1'],
    [2, 5, '[silence]', '[silence]'],
    [5, 6, 'ONLY', '---'],
    [6, 7, 'TREEBANK', 'yes'],
  ];
  const text = rows
    .map(([start, end, ...words]) => ['id', 'A.1', start, end, '', ...words].join('\t'))
    .join('\n');
  const source = folderOf({ 'sw2001A-ms98-a-penn.text': text, 'sw4600A-ms98-a-penn.text': text });
  const { splits } = await imported('mississippi-state', source);
  expect(Object.values(splits).flat().map(textOf)).toEqual(['ask them', 'yes']);
});

test.each([
  ['(FRAG (INTJ (UH Oh)) (, ,) (ADJP (JJ right)) (. .))', '(INTJ (INTJ (UH oh)) (INTJ (UH right)))'],
  [
    '(S (CC And) (ADVP (RB then)) (INTJ (PRP you) (VBP know)) (NP (PRP it)) (UH uh) (VP (VBD fell)))',
    '(S (CONJP (CC and) (RB then)) (PRN (S (NP (PRP you)) (VP (VBP know)))) (NP (PRP it)) (INTJ (UH uh)) (VP (VBD fell)))',
  ],
  [
    '(S (NP (PRP We)) (VP (VBP are) (ADJP (ADJP (JJ able)) (S (VP (TO to) (VP (VB row))))) (ADVP (RB out) (RB there))))',
    '(S (NP (PRP we)) (VP (VBP are) (ADJP (JJ able) (S (VP (TO to) (VP (VB row))))) (PP (IN out) (ADVP (RB there)))))',
  ],
])("MASC's %s follows Switchboard's conventions", async (raw, expected) => {
  const { splits, warnings } = await imported(
    'masc-genres',
    folderOf({ 'blog/a.mrg': `( ${raw})\n( (S (NP\n` }),
  );
  expect(splits.train.map(({ tree }) => writeTree(tree!))).toEqual([`(TOP ${expected})`]);
  expect(warnings).toEqual([expect.stringMatching(/a\.mrg: line 2: .*left out/)]);
});
