// Sentences that can be bracketed in two ways, where only a prosodic break tells which (the kinds of Price et al. 1991).
// The reading is drawn at random, so the words cannot settle it. With a sentence's own tree they nearly always would.
import type { Random } from '../../core/tensor/random.js';
import { isLeaf, leavesOf, type Phrase, type Tree } from '../../core/tree/tree.js';
import type { Example } from '../corpora/example.js';
import {
  annotatedLeaves,
  annotatedTreeOf,
  newLeaf,
  phraseOf,
  placedPhrases,
  replaceLeaves,
  replacePhrase,
  withAnnotatedTree,
  withToken,
  type AnnotatedLeaf,
} from './annotated-tree.js';
import { oneOf, type Material } from './choices.js';
import { isFluent } from './hard-cases.js';

interface Reading {
  readonly phrase: Phrase;
  /** The break comes before this part of the phrase. */
  readonly resumes: Tree;
}

/** Both readings of a phrase at its child `at`, or none if it does not suit. */
type Ambiguity = (phrase: Phrase, at: number, random: Random, material: Material) => Reading[];

const LONGEST_TOKENS = 22;

const is = (tree: Tree | undefined, labels: RegExp): tree is Phrase =>
  tree !== undefined && !isLeaf(tree) && labels.test(tree.label);
const isTagged = (tree: Tree | undefined, tags: RegExp): boolean =>
  tree !== undefined && isLeaf(tree) && tags.test(tree.tag);
const firstLeaf = (tree: Tree): AnnotatedLeaf => annotatedLeaves(tree)[0];
const isFullNounPhrase = (tree: Tree | undefined): tree is Phrase =>
  is(tree, /^NP$/) && /^(N|CD)/.test(leavesOf(tree).at(-1)?.tag ?? '');
const isMainVerb = (tree: Tree | undefined): boolean =>
  isTagged(tree, /^V/) && !/^('|(is|are|am|was|were|be|been)$)/.test(firstLeaf(tree as Tree).word);

const spliced = (phrase: Phrase, at: number, count: number, ...children: Tree[]): Phrase =>
  phraseOf(phrase.label, ...phrase.children.toSpliced(at, count, ...children));

/** The innermost verb phrase that ends the tree. */
function lastVerbPhrase(tree: Tree): Phrase | undefined {
  if (isLeaf(tree)) return undefined;
  return lastVerbPhrase(tree.children[tree.children.length - 1]) ?? (tree.label === 'VP' ? tree : undefined);
}

/** A modifier belongs to the noun before it, or to the verb or noun before that. */
const farOrNear: Ambiguity = (phrase, at) => {
  const [before, complement, next] = [-1, 0, 1].map((offset) => phrase.children[at + offset]);
  if (!is(complement, /^(NP|PP)$/) || !(isMainVerb(before) || isFullNounPhrase(before))) return [];
  if (!(phrase.label === 'VP' || (phrase.label === 'NP' && complement.label === 'PP'))) return [];
  const isModifier = (tree: Tree | undefined): tree is Phrase =>
    (is(tree, /^PP$/) && firstLeaf(tree).word !== 'of') ||
    (phrase.label === 'NP' && is(tree, /^SBAR$/) && is(tree.children[0], /^WH/));
  const host = complement.label === 'NP' ? complement : complement.children.at(-1);
  if (!is(host, /^NP$/)) return [];
  const isNear = host.children.length === 2 && isModifier(host.children[1]);
  const [noun, modifier] = isNear ? host.children : [host, next];
  if (!isFullNounPhrase(noun) || !isModifier(modifier)) return [];
  const [far, near] = [noun, phraseOf('NP', noun, modifier)].map((replacement) =>
    replacePhrase(complement, host, replacement),
  );
  const count = isNear ? 1 : 2;
  return [
    { phrase: spliced(phrase, at, count, far, modifier), resumes: modifier },
    { phrase: spliced(phrase, at, count, near), resumes: near },
  ];
};

/** An adverbial between two clauses ends the first or opens the second. */
const leftOrRight: Ambiguity = (phrase, at, random, material) => {
  const [left, right] = phrase.children.slice(at);
  const adverbial = material.anyAdverbial(random);
  if (!adverbial) return [];
  const inserted = spliced(phrase, at + 1, 0, adverbial);
  if (isMainVerb(left) && is(right, /^SBAR$/) && is(right.children[0], /^S$/)) {
    const opened = spliced(right, 0, 1, spliced(right.children[0], 0, 0, adverbial));
    return [
      { phrase: inserted, resumes: right },
      { phrase: spliced(phrase, at + 1, 1, opened), resumes: adverbial },
    ];
  }
  const verbPhrase = phrase.label === 'S' && is(left, /^(SBAR|NP)$/) && lastVerbPhrase(left);
  if (!verbPhrase || !is(right, /^(NP|VP)$/)) return [];
  const ended = phraseOf('VP', ...verbPhrase.children, adverbial);
  return [
    { phrase: replacePhrase(phrase, verbPhrase, ended), resumes: right },
    { phrase: inserted, resumes: adverbial },
  ];
};

/** A noun phrase after an opening clause is that clause's object, or the subject of the next. */
const objectOrSubject: Ambiguity = (phrase, at) => {
  const [clause, subject, predicate] = phrase.children.slice(at);
  const verbPhrase = is(clause, /^SBAR$/) && lastVerbPhrase(clause);
  if (!verbPhrase || !isMainVerb(verbPhrase.children[0]) || !is(subject, /^NP$/) || !is(predicate, /^VP$/))
    return [];
  const [verb, object] = verbPhrase.children;
  const noun = [subject, object].find(isFullNounPhrase);
  const command = isTagged(predicate.children[0], /^MD$/) ? predicate.children.at(-1) : predicate;
  if (!noun) return [];
  const ending = (...children: Tree[]): Phrase =>
    replacePhrase(clause, verbPhrase, phraseOf('VP', verb, ...children));
  const isCommand =
    is(command, /^VP$/) && isTagged(command.children[0], /^VBP?$/) && isMainVerb(command.children[0]);
  return [
    { phrase: spliced(phrase, at, 2, ending(), noun), resumes: noun },
    ...(isCommand ? [{ phrase: spliced(phrase, at, 3, ending(noun), command), resumes: command }] : []),
  ];
};

/** After the commonest prepositions a pause is nearly always a hesitation, so those are left alone. */
const PARTICLE = /^(up|down|over|off|through|around|along|across|out)$/;

const particleOrPreposition: Ambiguity = (phrase, at) => {
  const [verb, part, next] = phrase.children.slice(at);
  if (!isMainVerb(verb) || !is(part, /^(PRT|PP)$/) || !PARTICLE.test(firstLeaf(part).word)) return [];
  const [word, object = next] = part.children;
  if (!isLeaf(word) || !isFullNounPhrase(object) || part.children.length > 2) return [];
  const count = object === next ? 2 : 1;
  const prepositional = phraseOf('PP', { ...word, tag: 'IN' }, object);
  return [
    {
      phrase: spliced(phrase, at + 1, count, phraseOf('PRT', { ...word, tag: 'RP' }), object),
      resumes: object,
    },
    { phrase: spliced(phrase, at + 1, count, prepositional), resumes: prepositional },
  ];
};

/** Two nouns and their conjunction, where those are the whole of a noun phrase but for an adjective. */
function conjoinedNouns(phrase: Phrase, at: number): AnnotatedLeaf[] | undefined {
  const leaves = annotatedLeaves(phrase);
  const suits = /^(JJ )?NNS? CC NNS?$/.test(leaves.map(({ tag }) => tag).join(' '));
  return at === 0 && phrase.label === 'NP' && suits ? leaves.slice(-3) : undefined;
}

/** An adjective goes with both nouns, or with the first alone. */
const adjectiveScope: Ambiguity = (phrase, at, random, material) => {
  const [first, conjunction, second] = conjoinedNouns(phrase, at) ?? [];
  const opening = firstLeaf(phrase);
  const adjective = first && (opening === first ? material.similarTo(newLeaf('JJ', ''), random) : opening);
  if (!adjective) return [];
  const narrow = phraseOf('NP', phraseOf('NP', adjective, first), conjunction, phraseOf('NP', second));
  return [
    { phrase: phraseOf('NP', adjective, first, conjunction, second), resumes: first },
    { phrase: narrow, resumes: conjunction },
  ];
};

/** The middle one of three conjuncts pairs with the first or with the last. */
const conjunctGrouping: Ambiguity = (phrase, at, random, material) => {
  const [first, conjunction, second] = conjoinedNouns(phrase, at) ?? [];
  const third = second && material.similarTo(second, random);
  if (!third) return [];
  const other = newLeaf('CC', oneOf(['and', 'or'], random));
  const nounPhrase = (...children: Tree[]): Phrase => phraseOf('NP', ...children);
  return [
    { phrase: nounPhrase(nounPhrase(first, conjunction, second), other, nounPhrase(third)), resumes: other },
    {
      phrase: nounPhrase(nounPhrase(first), conjunction, nounPhrase(second, other, third)),
      resumes: conjunction,
    },
  ];
};

/** With the share of its places that each takes, since a far modifier has many times more than the rest. */
const AMBIGUITIES: readonly [Ambiguity, number][] = [
  [farOrNear, 0.3],
  [leftOrRight, 0.6],
  [objectOrSubject, 1],
  [particleOrPreposition, 1],
  [adjectiveScope, 1],
  [conjunctGrouping, 0.6],
];

export interface Disambiguated {
  readonly example: Example;
  /** The position of the token that the break follows. */
  readonly breakAfter: number;
}

/** The sentence in one reading of each ambiguity that it suits. Its commas go, since they would settle it too. */
export function readingsOf(example: Example, material: Material, random: Random): Disambiguated[] {
  if (!example.tree || example.tokens.length > LONGEST_TOKENS || !isFluent(example)) return [];
  const tree = replaceLeaves(annotatedTreeOf(example), (leaf) =>
    withToken(leaf, { punctuation: '', dashed: false }),
  );
  return placedPhrases(tree).flatMap(({ phrase }) =>
    AMBIGUITIES.filter(([, share]) => random() < share).flatMap(([ambiguity]) =>
      phrase.children.flatMap((_, at) => {
        const readings = ambiguity(phrase, at, random, material);
        if (readings.length === 0) return [];
        const reading = oneOf(readings, random);
        const edited = replacePhrase(tree, phrase, reading.phrase);
        return {
          example: { ...withAnnotatedTree(example, edited), frames: undefined },
          breakAfter: leavesOf(edited).indexOf(firstLeaf(reading.resumes)) - 1,
        };
      }),
    ),
  );
}
