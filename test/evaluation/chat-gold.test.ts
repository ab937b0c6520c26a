import { expect, test } from '@jest/globals';
import { readTranscript } from '../../src/core/documents/read.js';
import { writeTree } from '../../src/core/tree/brackets.js';
import { readTreebank } from '../../src/evaluation/load-treebank.js';
import { countPairs, scoresOf } from '../../src/evaluation/score.js';
import { Parser } from '../../src/node/parser.js';
import { fakeModel } from '../support/fake-model.js';
import { pairTexts } from '../support/trees.js';

const CHAT = [
  '@Begin',
  "*PAR:\t&-um the [/] the &+ca cat <can't see> [//] won't look .",
  '%com:\tlooks [/] away',
  '*INV:\t&=laughs .',
  '*INV:\tno no [e] it (.) will [*] .',
  '@End',
].join('\n');

test("a transcriber's retracings and fragments are the gold reparanda", async () => {
  const { sentences } = await readTreebank(CHAT, 'a.cha');
  expect(
    sentences.map(({ speaker, line, tree }) => [
      speaker,
      line,
      writeTree(tree).replace(/\(XX (\S+?)\)/g, '$1'),
    ]),
  ).toEqual([
    ['PAR', 2, "(TOP um (EDITED the) the (EDITED ca-) cat (EDITED can't see) won't look.)"],
    ['INV', 5, '(TOP no no it will.)'],
  ]);
});

test.each([true, false])('the parse of the same file is scored against them (asIs %s)', async (asIs) => {
  const parsed = await new Parser(fakeModel).format(readTranscript(CHAT), { asIs, format: 'jsonl' });
  const { editedWords } = scoresOf(countPairs(await pairTexts(CHAT, parsed, { align: !asIs })));
  expect(editedWords).toEqual({ matched: 2, gold: 4, predicted: 3 });
});

test('a file that marks no repair is refused, since every repair found in it would count as wrong', async () => {
  await expect(readTreebank('@Begin\n*PAR:\tthe the cat .', 'a.cha')).rejects.toThrow(
    'a.cha: it marks no repair',
  );
});
