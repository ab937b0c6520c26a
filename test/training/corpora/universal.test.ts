import { expect, test } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeTree } from '../../../src/core/tree/brackets.js';
import { readExamples } from '../../../src/training/corpora/example-file.js';
import { importCorpus } from '../../../src/training/corpora/import-corpus.js';
import { temporaryFolder } from '../../support/temporary-folder.js';

/** Each row is `id form tag head relation misc`. */
const conllu = (...sentences: string[][]) =>
  sentences
    .map((rows) =>
      rows.map((row) => {
        const [id, form, tag = '_', head = '_', relation = '_', misc = '_'] = row.split(' ');
        return id === '#' ? row : [id, form, '_', tag, '_', '_', head, relation, '_', misc].join('\t');
      }),
    )
    .map((lines) => `${lines.join('\n')}\n\n`)
    .join('');

async function imported(name: string, text: string) {
  const [source, out] = [temporaryFolder(), temporaryFolder()];
  writeFileSync(join(source, name), text);
  const [{ path }] = await importCorpus('ud', { source, out, warn: () => {} });
  return { path, examples: await readExamples(path, { language: name.slice(0, 2) }) };
}

test('leaves are words as they are written, and a preposition stands above its noun', async () => {
  const { path, examples } = await imported(
    'fr_own-ud-dev.conllu',
    conllu(
      [
        '# newdoc id = a',
        '1-2 Au',
        '1 À ADP 3 case',
        '2 le DET 3 det',
        '3 lac NOUN 7 obl',
        '4 , PUNCT 3 punct',
        "5 l' DET 6 det SpaceAfter=No",
        '6 eau NOUN 7 nsubj',
        '7 gèle VERB 0 root',
        '7.1 gèle VERB',
        '8 ? PUNCT 7 punct',
      ],
      ['# newdoc', '1 Oui INTJ 0 root'],
    ),
  );
  expect(path).toMatch(/dev.jsonl.gz$/);
  expect(examples.map(({ tree }) => writeTree(tree!))).toEqual([
    "(TOP (S (PP (ADP au) (NP (NOUN lac))) (NP (NOUN l'eau)) (VERB gèle)))",
    '(TOP (INTJ (INTJ oui)))',
  ]);
  expect(examples[0].tokens.map(({ punctuation }) => punctuation)).toEqual(['', ',', '', '?']);
  expect(examples.map(({ conversation, question }) => [conversation, question])).toEqual([
    ['dev/fr_own-ud-dev-1', 1],
    ['dev/fr_own-ud-dev-2', 0],
  ]);
});

test('a reparandum becomes EDITED, and only a word that is marked as a filler is one', async () => {
  const { examples } = await imported(
    'de_own.conllu',
    conllu([
      '1 er PRON 2 nsubj',
      '2 kommt VERB 0 root',
      '3 am ADP 5 reparandum',
      '4 äh INTJ 6 discourse:filler',
      '5 um ADP 6 case',
      '6 acht NUM 2 obl',
    ]),
  );
  expect(writeTree(examples[0].tree!)).toContain('(EDITED (ADP am))');
  expect(examples[0].labels).toMatchObject({ reparandum: [0, 0, 1, 0, 0, 0], filler: [0, 0, 0, 1, 0, 0] });
});

test('a treebank that is published without its words is refused', async () => {
  await expect(imported('ja_own.conllu', conllu(['1 _ NOUN 0 root']))).rejects.toThrow(
    'its words are left out',
  );
});
