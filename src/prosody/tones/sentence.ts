// A sentence as the tone predictors read it: its words with their syntax, and its thematicity.
import type { Parser } from '../../node/parser.js';
import { type Sentence, treeOf } from '../../core/parse/sentence.js';
import { tokenise } from '../../core/tokenise/tokenise.js';
import { isLeaf, type Phrase, type Tree } from '../../core/tree/tree.js';
import { deriveThematicity } from '../thematicity/derive.js';
import { spansOverWords, type Thematicity } from '../thematicity/thematicity.js';

export interface WordSyntax {
  /** Of the word's first leaf. */
  readonly tag: string;
  /** What the word's phrase does in its clause: `subject`, `verb`, `object` and so on. */
  readonly role: string;
}

export interface ToneSentence extends Thematicity {
  /** For each word; null for one that is not spoken, such as a dash or a noise mark. */
  readonly syntax: readonly (WordSyntax | null)[];
}

/** By the labels of a parent and its child. Any other child keeps its parent's role. */
const ROLES: readonly (readonly [pair: RegExp, role: string])[] = [
  [/^(S|SQ|SINV) NP$/, 'subject'],
  [/^VP NP$/, 'object'],
  [/^PP NP$/, 'oblique'],
  [/^(VP|SQ) ADJP$/, 'complement'],
  [/ (VP|MD)$|^SQ VB/, 'verb'],
  [/^NP (PP|ADJP|JJ.?|DT|CD|PRP\$)$/, 'modifier'],
  [/^(S|SQ|SINV|VP) (PP|ADVP|RB|INTJ|PRN)$/, 'adverbial'],
  [/ CC$|^SBAR (IN|WH.*)$/, 'link'],
];

function syntaxOfLeaves(tree: Tree, parent = '', inherited = 'other'): WordSyntax[] {
  const label = isLeaf(tree) ? tree.tag : tree.label;
  const role = ROLES.find(([pair]) => pair.test(`${parent} ${label}`))?.[1] ?? inherited;
  return isLeaf(tree)
    ? [{ tag: label, role }]
    : tree.children.flatMap((child) => syntaxOfLeaves(child, label, role));
}

/** With the thematicity that the tree gives. */
function fromTree(words: readonly string[], tree: Phrase, wordOfLeaf: readonly number[]): ToneSentence {
  const syntax = words.map((): WordSyntax | null => null);
  if (wordOfLeaf.length === 0) return { words, syntax, spans: [] };
  syntaxOfLeaves(tree).forEach((leaf, at) => (syntax[wordOfLeaf[at]] ??= leaf));
  return { words, syntax, spans: spansOverWords(deriveThematicity(tree), wordOfLeaf, words.length) };
}

export function fromParsed(sentence: Sentence): ToneSentence {
  const positions = new Map(sentence.words.map(({ index }, position) => [index, position]));
  const wordOfLeaf = sentence.leaves.map(({ index }) => positions.get(index) as number);
  return fromTree(
    sentence.words.map(({ word }) => word),
    treeOf(sentence),
    wordOfLeaf,
  );
}

/** Parses each list of words as exactly one sentence, and derives its thematicity. */
export async function parseWhole(
  sentences: readonly (readonly string[])[],
  parser: Parser,
  file?: string,
): Promise<ToneSentence[]> {
  const tokenised = sentences.map((words) => tokenise(words.map((word) => ({ word }))));
  const stretches = tokenised
    .filter(({ length }) => length > 0)
    .map((tokens) => ({
      words: tokens.map(({ text, capitalised, punctuation }) => ({
        word: (capitalised ? text[0].toUpperCase() + text.slice(1) : text) + punctuation,
      })),
    }));
  const trees: Phrase[] = [];
  for await (const sentence of parser.stream([stretches], { asIs: true, file })) trees.push(treeOf(sentence));
  let next = 0;
  return tokenised.map((tokens, at) =>
    fromTree(
      sentences[at],
      trees[tokens.length > 0 ? next++ : 0],
      tokens.map(({ wordIndex }) => wordIndex),
    ),
  );
}

/** The sentence without its unspoken words. Their punctuation goes to the word before. */
export function spokenPart({ words, syntax, spans }: ToneSentence): SpokenSentence {
  const spoken: { word: string; tag: string; role: string }[] = [];
  const countBefore = [0];
  words.forEach((word, at) => {
    const own = syntax[at];
    if (own) spoken.push({ word, ...own });
    else if (spoken.length > 0 && !/\p{L}/u.test(word)) spoken[spoken.length - 1].word += word;
    countBefore.push(spoken.length);
  });
  const moved = spans.map(({ label, start, end }) => ({
    label,
    start: countBefore[start],
    end: countBefore[end],
  }));
  return {
    words: spoken.map(({ word }) => word),
    syntax: spoken,
    spans: moved.filter(({ start, end }) => start < end),
  };
}

export interface SpokenSentence extends Thematicity {
  readonly syntax: readonly WordSyntax[];
}
