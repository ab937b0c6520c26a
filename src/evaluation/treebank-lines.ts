// JSON Lines with trees or disfluency tags: corpus files, and what `parse` and `clean` print.
import { z } from 'zod';
import { checkedJson } from '../core/checked-json.js';
import { InputError } from '../core/input-error.js';
import { pauseBetween } from '../core/time.js';
import { readTree } from '../core/tree/brackets.js';
import { isSpoken, mapLeaves } from '../core/tree/normalise.js';
import { leavesOf, type Phrase } from '../core/tree/tree.js';
import { treeOfTags } from './tag-tree.js';
import { conversationOf, UNKNOWN_TAG, type SpokenLeaf, type TreebankSentence } from './treebank.js';

const probability = z.number().min(0).max(1);
const name = z.union([z.string(), z.number()]).nullish();
const seconds = z.number().or(z.string().regex(z.regexes.number).transform(Number)).nullish();
const strength = z.unknown().optional();
const timed = { start: seconds, end: seconds, index: z.number().optional() };
const lineShape = z.object({
  id: name,
  conversation: name,
  speaker: name,
  file: z.string().optional(),
  tree: z.string().nullish(),
  words: z
    .array(
      z.object({
        ...timed,
        word: z.string(),
        prominence: strength,
        boundary: strength,
        disfluency: z.string().nullish(),
        probability: probability.nullish(),
        probabilities: z.object({ reparandum: probability.optional() }).optional(),
      }),
    )
    .default([]),
  leaves: z.array(z.object(timed)).optional(),
  labels: z.object({ reparandum: z.array(probability).optional() }).optional(),
});
const lineSchema = z.compile(lineShape, { strict: true });

type Line = z.infer<typeof lineShape>;
type Evidence = Omit<SpokenLeaf, 'tag' | 'word'>;

function evidenceOfWords({ words, labels }: Line): Evidence[] {
  return words.map(
    ({ start, end, disfluency, probability, probabilities, prominence, boundary }, position) => {
      const isOtherKind = disfluency && disfluency !== 'reparandum';
      const stated = isOtherKind ? 0 : (probability ?? undefined);
      return {
        start,
        end,
        reparandumProbability: probabilities?.reparandum ?? labels?.reparandum?.[position] ?? stated,
        prominence: typeof prominence === 'number' ? prominence : undefined,
        boundaryAfter: typeof boundary === 'number' ? boundary : undefined,
      };
    },
  );
}

/** `parse` lists the leaves themselves; a corpus lists the spoken ones as its words. */
function withEvidence(tree: Phrase, line: Line): Phrase {
  let evidence = evidenceOfWords(line);
  if (line.leaves) {
    const byIndex = new Map(line.words.map(({ index }, position) => [index, evidence[position]]));
    evidence = line.leaves.map(({ start, end, index }, position, leaves) => {
      const { reparandumProbability, prominence, boundaryAfter } = byIndex.get(index) ?? {};
      const endsWord = leaves[position + 1]?.index !== index;
      return {
        start,
        end,
        reparandumProbability,
        prominence,
        boundaryAfter: endsWord ? boundaryAfter : undefined,
      };
    });
  }
  const leaves = leavesOf(tree);
  const coversAll = evidence.length === leaves.length;
  if (!coversAll && evidence.length !== leaves.filter(isSpoken).length) return tree;
  let next = 0;
  return mapLeaves(tree, (leaf): SpokenLeaf => {
    if (!coversAll && !isSpoken(leaf)) return leaf;
    const { start, end, reparandumProbability, prominence, boundaryAfter } = evidence[next++];
    return { tag: leaf.tag, word: leaf.word, start, end, reparandumProbability, prominence, boundaryAfter };
  });
}

function treeOfWords(line: Line): Phrase {
  const evidence = evidenceOfWords(line);
  const leaves = line.words.map(({ word }, position) => {
    const bare = word.replace(/^[\s"“]+|(?<![\s"”,.?!;:…])[\s"”,.?!;:…]+$/g, '');
    return { tag: UNKNOWN_TAG, word: bare || word, ...evidence[position] };
  });
  const isReparandum = line.words.map(({ disfluency }, position) =>
    disfluency === undefined
      ? (leaves[position].reparandumProbability ?? 0) >= 0.5
      : disfluency === 'reparandum',
  );
  return treeOfTags(leaves, isReparandum);
}

const hasTags = ({ words, labels }: Line): boolean =>
  labels?.reparandum !== undefined ||
  words.every((word) =>
    [word.disfluency, word.probability, word.probabilities].some((tag) => tag !== undefined),
  );

type Writable<Item> = { -readonly [Key in keyof Item]: Item[Key] };

/** Tells each leaf what lies between it and the same speaker's words on either side, across sentences too. */
function linkNeighbours(sentences: readonly TreebankSentence[]): void {
  const lastLeaves = new Map<string, Writable<SpokenLeaf> | undefined>();
  for (const { tree, conversation, speaker } of sentences) {
    const stream = JSON.stringify([conversation, speaker]);
    let last = lastLeaves.get(stream);
    for (const leaf of leavesOf(tree) as Writable<SpokenLeaf>[]) {
      if (!('start' in leaf)) continue;
      if (last?.boundaryAfter !== undefined) leaf.boundaryBefore = last.boundaryAfter;
      if (last) leaf.pauseBefore = last.pauseAfter = pauseBetween(last, leaf);
      last = leaf;
    }
    lastLeaves.set(stream, last);
  }
}

export function readTreebankLines(text: string, file?: string): TreebankSentence[] {
  const sentences = text.split(/\r\n?|\n/).flatMap((written, index) => {
    if (written.trim() === '') return [];
    const where = { file, place: `line ${index + 1}` };
    const line = checkedJson(lineSchema, written, where);
    if (!line.tree && !hasTags(line))
      throw new InputError('there is no "tree", and the words have no disfluency tags', where);
    const sentence = {
      // A few of Switchboard's sentences have punctuation beside the root.
      tree: line.tree
        ? withEvidence(readTree(line.tree, where, { joinSeveral: true }), line)
        : treeOfWords(line),
      tagsOnly: !line.tree && line.words.length > 0,
      file,
      line: index + 1,
      id: line.id?.toString(),
      speaker: line.speaker?.toString(),
      conversation: line.conversation?.toString() ?? (line.file && conversationOf(line.file)),
    };
    return [sentence];
  });
  linkNeighbours(sentences);
  return sentences;
}
