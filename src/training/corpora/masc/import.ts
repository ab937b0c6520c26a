// MASC: its speech from JSON Lines of raw trees, and the rest from GENRE/NAME.mrg files with a tree on each line.
import { basename, dirname } from 'node:path';
import groupBy from 'lodash-es/groupBy.js';
import { z } from 'zod';
import { checkedJson } from '../../../core/checked-json.js';
import { InputError } from '../../../core/input-error.js';
import { readTree } from '../../../core/tree/brackets.js';
import { leavesOf, type Phrase } from '../../../core/tree/tree.js';
import type { Example } from '../example.js';
import { numbered, type Importer } from '../importer.js';
import { asSwitchboardTree } from './conventions.js';
import { findFiles, linesOf, stemOf } from '../source-files.js';
import { sentenceOfTree } from '../treebank-sentence.js';

const lineSchema = z.object({ conversation: z.string(), tree: z.string() });

export const importMasc: Importer = async function* ({ source }) {
  const trees: { conversation: string; raw: Phrase }[] = [];
  for (const file of await findFiles(source, '.jsonl'))
    for await (const { text, line } of linesOf(file)) {
      const where = { file, place: `line ${line}` };
      const { conversation, tree } = checkedJson(lineSchema, text, where);
      trees.push({ conversation, raw: readTree(tree, where) });
    }
  for (const [conversation, document] of Object.entries(groupBy(trees, 'conversation')))
    yield examplesOf(
      conversation,
      document.map(({ raw }) => raw),
    );
};

/** A document is named `GENRE_NAME`. The release holds a few malformed trees, which are left out with a warning. */
export const importMascGenres: Importer = async function* ({ source, wanted, warn }) {
  for (const file of await findFiles(source, '.mrg')) {
    const document = `${basename(dirname(file))}_${stemOf(file)}`;
    if (!wanted(document)) continue;
    const trees: Phrase[] = [];
    for await (const { text, line } of linesOf(file)) {
      try {
        trees.push(readTree(text, { file, place: `line ${line}` }));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        warn(`${error.message}; the tree is left out`);
      }
    }
    yield examplesOf(document, trees.filter(canBeSaid));
  }
};

function examplesOf(conversation: string, trees: readonly Phrase[]): Example[] {
  const sentences = trees
    .filter((raw) => !isHeading(raw))
    .map((raw) => sentenceOfTree(asSwitchboardTree(raw)));
  return numbered(
    conversation,
    sentences.map((sentence) => ({
      ...sentence,
      speaker: null,
      question: Number(sentence.tokens.at(-1)?.punctuation === '?'),
    })),
  );
}

/** Titles, dates and lists of those present: no verb, pronoun or interjection, and no mark that closes speech. */
function isHeading(raw: Phrase): boolean {
  return !leavesOf(raw).some(
    ({ tag, word }) => /^(VB[DPZ]?$|MD|PRP|UH|SU)/.test(tag) || /^([.?!]|-+)$/.test(word),
  );
}

/** Addresses, formulae, list numbers and leftover markup belong to writing alone. */
function canBeSaid(raw: Phrase): boolean {
  return !leavesOf(raw).some(
    ({ tag, word }) => /^(ADD|SYM|LS)$/.test(tag) || /^[@#]\w|^-[LR][SC]B-$|[lr][sd]quo|[mn]dash/i.test(word),
  );
}
