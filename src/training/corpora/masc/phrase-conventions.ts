// Where the later Penn guidelines and Switchboard's bracket the same words differently. Each rule rewrites one phrase.
import { isFilledPause } from '../../../core/tokenise/filled-pause.js';
import { isSpoken } from '../../../core/tree/normalise.js';
import { isLeaf, leavesOf, type Leaf, type Phrase, type Tree } from '../../../core/tree/tree.js';

/** Gives what takes the phrase's place, or nothing if the rule does not apply. Its children are already rewritten. */
type Rule = (phrase: Phrase, parent: string) => Tree[] | undefined;

const spokenLeaves = (tree: Tree): Leaf[] => leavesOf(tree).filter(isSpoken);
const spokenChildren = ({ children }: Phrase): Tree[] =>
  children.filter((child) => spokenLeaves(child).length > 0);
const labelOf = (tree: Tree): string => (isLeaf(tree) ? tree.tag : tree.label);
const shapeOf = (phrase: Phrase): string => spokenChildren(phrase).map(labelOf).join(' ');
const phraseOf = (label: string, ...children: Tree[]): Phrase => ({ label, children });
const textOf = (tree: Tree): string =>
  spokenLeaves(tree)
    .map(({ word }) => word.toLowerCase())
    .join(' ');

/** The phrase's leaves, with `wrap` applied to the spoken ones. The marks stay, since they are evidence. */
function rewrapped(tree: Tree, wrap: (leaf: Leaf, position: number) => Tree): Tree[] {
  let position = 0;
  return leavesOf(tree).map((leaf) => (isSpoken(leaf) ? wrap(leaf, position++) : leaf));
}

const RESPONSE =
  /^(yeah|yes|yep|no|okay|ok|oh|right|alright|really|sure|well|wow|uh-huh|mhm|mm-hmm|hm+|huh|ah)$/;
const isInterjection = (word: string): boolean => RESPONSE.test(word) || isFilledPause(word);

/** "Right" and "oh really" as answers, and any run of interjections: each word is an INTJ, and so is the run. */
const interjections: Rule = (phrase, parent) => {
  const words = textOf(phrase).split(' ');
  if (!(parent === '' || phrase.label === 'INTJ') || !words.every(isInterjection)) return undefined;
  const tagged = (leaf: Leaf): Leaf => ({ ...leaf, tag: 'UH' });
  const children = rewrapped(phrase, (leaf) =>
    words.length > 1 ? phraseOf('INTJ', tagged(leaf)) : tagged(leaf),
  );
  return words.length > 1 && parent !== '' ? children : [phraseOf('INTJ', ...children)];
};

/** A filler is a phrase of its own, and so is a fragment that is taken back. */
const bareLeaves: Rule = (phrase) => {
  if (phrase.label === 'EDITED' && shapeOf(phrase) === 'XX')
    return [phraseOf('EDITED', { ...phrase, label: 'X' })];
  const isBareFiller = (child: Tree): boolean =>
    isLeaf(child) && child.tag === 'UH' && isFilledPause(textOf(child));
  if (phrase.label === 'INTJ' || !phrase.children.some(isBareFiller)) return undefined;
  return [
    phraseOf(
      phrase.label,
      ...phrase.children.map((child) => (isBareFiller(child) ? phraseOf('INTJ', child) : child)),
    ),
  ];
};

const parenthetical: Rule = (phrase, parent) => {
  const isAside =
    ['INTJ', 'PRN'].includes(phrase.label) || (phrase.label === 'S' && /^(S|SQ|FRAG|NP|PP)$/.test(parent));
  if (!isAside || !/^(you know|i mean)$/.test(textOf(phrase))) return undefined;
  const parts = rewrapped(phrase, ({ word }, position) =>
    position === 0 ? phraseOf('NP', { tag: 'PRP', word }) : phraseOf('VP', { tag: 'VBP', word }),
  );
  return [phraseOf('PRN', phraseOf('S', ...parts))];
};

/** "And then" and "and so" are conjunctions, and "so" alone is a bare adverb. */
const openingConjunction: Rule = (phrase) => {
  if (!/^(S|SQ|SBARQ|FRAG)$/.test(phrase.label)) return undefined;
  const adverb = (tree: Tree): Tree[] => rewrapped(tree, (leaf) => ({ ...leaf, tag: 'RB' }));
  const children: Tree[] = [];
  for (const child of phrase.children) {
    const before = children.at(-1);
    if (before && labelOf(before) === 'CC' && /^(then|so)$/.test(textOf(child)))
      children[children.length - 1] = phraseOf('CONJP', before, ...adverb(child));
    else children.push(...(textOf(child) === 'so' ? adverb(child) : [child]));
  }
  return [phraseOf(phrase.label, ...children)];
};

/** A sentence that got no further than "but", and clauses of different kinds side by side, are both S. */
const wholeSentence: Rule = (phrase, parent) =>
  parent === '' &&
  (/^(and|but|so|or)$/.test(textOf(phrase)) || (phrase.label === 'UCP' && /\bS/.test(shapeOf(phrase))))
    ? [{ ...phrase, label: 'S' }]
    : undefined;

/** "Of course" and "in there" are prepositional phrases, and "else" is adjoined. */
const twoWords: Rule = (phrase) => {
  const text = textOf(phrase);
  const preposition = (objectLabel: string): Tree[] => [
    phraseOf(
      'PP',
      ...rewrapped(phrase, (leaf, at) => (at === 0 ? { ...leaf, tag: 'IN' } : phraseOf(objectLabel, leaf))),
    ),
  ];
  if (phrase.label === 'ADVP' && text === 'of course') return preposition('NP');
  if (phrase.label === 'ADVP' && /^(in|out|up|down|over|around) t?here$/.test(text))
    return preposition('ADVP');
  if (phrase.label === 'NP' && /^\S+ else$/.test(text))
    return [phraseOf('NP', ...rewrapped(phrase, (leaf, at) => phraseOf(at === 0 ? 'NP' : 'ADVP', leaf)))];
  return undefined;
};

/** A complement stands beside its head: "able to go", "the fact that it rained", "a chance to rest". */
const complement: Rule = (phrase) => {
  const [head, next] = spokenChildren(phrase);
  const shape = `${phrase.label}: ${shapeOf(phrase)}`;
  const isThatClause =
    shape === 'NP: NP SBAR' && !isLeaf(next) && shapeOf(next) === 'IN S' && /^that /.test(textOf(next));
  if (!isThatClause && !/^(ADJP: ADJP (PP|S|SBAR)|NP: NP S|SINV: ADJP SBAR)$/.test(shape)) return undefined;
  const children = phrase.children.flatMap((child) =>
    child === head && !isLeaf(child) ? child.children : [child],
  );
  return [phraseOf(labelOf(head), ...children)];
};

const oneWordQuantity: Rule = (phrase) =>
  phrase.label === 'QP' && spokenLeaves(phrase).length === 1 ? leavesOf(phrase) : undefined;

const prepositionTo: Rule = (phrase) =>
  phrase.label === 'PP'
    ? [
        phraseOf(
          'PP',
          ...phrase.children.map((child) => (labelOf(child) === 'TO' ? { ...child, tag: 'IN' } : child)),
        ),
      ]
    : undefined;

const RULES = [
  interjections,
  parenthetical,
  wholeSentence,
  twoWords,
  complement,
  oneWordQuantity,
  bareLeaves,
  openingConjunction,
  prepositionTo,
];

/** `parent` is the label above the phrase, or `''` for a whole sentence. Labels have no function tags. */
export function withSwitchboardPhrases(tree: Tree, parent = ''): Tree[] {
  if (isLeaf(tree)) return [tree];
  const phrase = phraseOf(
    tree.label,
    ...tree.children.flatMap((child) => withSwitchboardPhrases(child, tree.label)),
  );
  return RULES.reduce<Tree[]>(
    (trees, rule) => (trees.length === 1 && !isLeaf(trees[0]) ? (rule(trees[0], parent) ?? trees) : trees),
    [phrase],
  );
}
