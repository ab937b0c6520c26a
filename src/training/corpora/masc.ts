// The spoken part of MASC, from JSON Lines of raw trees.
import groupBy from 'lodash-es/groupBy.js';
import { z } from 'zod';
import { checkedJson } from '../../core/checked-json.js';
import { readTree } from '../../core/tree/brackets.js';
import { leavesOf, type Phrase } from '../../core/tree/tree.js';
import { numbered, type Importer } from './importer.js';
import { asSwitchboardTree } from './masc-conventions.js';
import { findFiles, linesOf } from './source-files.js';
import { sentenceOfTree } from './treebank-sentence.js';

const lineSchema = z.object({ conversation: z.string(), tree: z.string() });

export const importMasc: Importer = async function* ({ source }) {
  const trees: { conversation: string; raw: Phrase }[] = [];
  for (const file of await findFiles(source, '.jsonl'))
    for await (const { text, line } of linesOf(file)) {
      const where = { file, place: `line ${line}` };
      const { conversation, tree } = checkedJson(lineSchema, text, where);
      trees.push({ conversation, raw: readTree(tree, where) });
    }
  for (const [conversation, document] of Object.entries(groupBy(trees, 'conversation'))) {
    const sentences = document
      .filter(({ raw }) => !isHeading(raw))
      .map(({ raw }) => sentenceOfTree(asSwitchboardTree(raw)));
    yield numbered(
      conversation,
      sentences.map((sentence) => ({
        ...sentence,
        speaker: null,
        question: Number(sentence.tokens.at(-1)?.punctuation === '?'),
      })),
    );
  }
};

/** Titles, dates and lists of those present: no verb, pronoun or interjection, and no mark that closes speech. */
function isHeading(raw: Phrase): boolean {
  return !leavesOf(raw).some(
    ({ tag, word }) => /^(VB[DPZ]?$|MD|PRP|UH|SU)/.test(tag) || /^([.?!]|-+)$/.test(word),
  );
}
