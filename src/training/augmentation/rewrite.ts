// Rewrites sentences into kinds that users have and treebanks of careful transcripts lack.
import type { Example } from '../corpora/example.js';
import { randomBelow, type Random } from '../../core/tensor/random.js';
import type { Token } from '../../core/tokenise/token.js';
import { bracketsOf, leavesOf, treeFromBrackets } from '../../core/tree/tree.js';
import { parallelClauses } from './hard-cases.js';
import { withRepetition, withSlip } from './made-up-repairs.js';

/** What each token becomes: no word, another word or several. */
type Replacements = readonly (readonly string[])[];
type Rewrite = (example: Example, random: Random) => Replacements | undefined;

const DIGITS = ['oh', 'zero', 'one', 'two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine'];

const isFragment = ({ text }: Token): boolean => text.length > 1 && text.endsWith('-');
const isKept = ({ labels }: Example, position: number): boolean => (labels.reparandum?.[position] ?? 1) < 0.5;
const tagsOf = ({ tree }: Example): string[] => (tree ? leavesOf(tree).map(({ tag }) => tag) : []);
const isModifier = (tag: string | undefined): boolean => tag === 'JJ' || tag === 'RB';

/** The copies of a token follow one another in its time, and only the last keeps its punctuation. */
function copiesOf(token: Token, texts: readonly string[]): Token[] {
  if (texts.length === 1) return [{ ...token, text: texts[0] }];
  return texts.map((text, copy) => {
    const isLast = copy === texts.length - 1;
    return {
      ...token,
      text,
      start: null,
      end: null,
      capitalised: token.capitalised && copy === 0,
      punctuation: isLast ? token.punctuation : '',
    };
  });
}

export function replaceTokens(example: Example, replacements: Replacements): Example {
  const sources = replacements.flatMap((texts, position) => texts.map(() => position));
  if (sources.length === 0) return example;
  const tokens = example.tokens.flatMap((token, position) => copiesOf(token, replacements[position]));
  if (replacements.every(({ length }) => length === 1)) return { ...example, tokens };

  const offsets = [0];
  for (const { length } of replacements) offsets.push(offsets[offsets.length - 1] + length);
  const tags = tagsOf(example);
  const brackets = (example.tree ? bracketsOf(example.tree) : [])
    .map(({ label, start, end }) => ({ label, start: offsets[start], end: offsets[end] }))
    .filter(({ start, end }) => start < end);
  const tree =
    example.tree &&
    treeFromBrackets(
      sources.map((source, position) => ({ tag: tags[source], word: tokens[position].text })),
      brackets,
    );
  // Where a reparandum may have gone, its interruption point and its repair are no longer known.
  const [reparandum, filler, marker] = (['reparandum', 'filler', 'marker'] as const).map((name) => {
    const values = example.labels[name];
    return values && sources.map((source) => values[source]);
  });
  return { ...example, tokens, tree, softBrackets: undefined, labels: { reparandum, filler, marker } };
}

const dropHesitations: Rewrite = ({ tokens, labels }) => {
  const kept = tokens.map((token, position) =>
    isFragment(token) || (labels.filler?.[position] ?? 0) > 0.5 ? [] : [token.text],
  );
  return kept.some(({ length }) => length === 0) ? kept : undefined;
};

const dropHyphens: Rewrite = ({ tokens }) =>
  tokens.some(isFragment)
    ? tokens.map((token) => [isFragment(token) ? token.text.slice(0, -1) : token.text])
    : undefined;

function replaceOne(
  example: Example,
  matches: (position: number, tags: string[]) => boolean,
  texts: (text: string) => string[],
): Replacements | undefined {
  const tags = tagsOf(example);
  const chosen = tags.findIndex((_, position) => isKept(example, position) && matches(position, tags));
  return chosen < 0
    ? undefined
    : example.tokens.map(({ text }, position) => (position === chosen ? texts(text) : [text]));
}

const isNumber = (position: number, tags: string[]): boolean => tags[position] === 'CD';

const writeNumeral: Rewrite = (example, random) =>
  replaceOne(example, isNumber, () => [
    String(random() < 0.2 ? 1950 + randomBelow(80, random) : Math.floor(10 ** (3 * random()))),
  ]);

/** Telephone and account numbers repeat their digits on purpose. */
const readOutDigits: Rewrite = (example, random) => {
  const digits = (): string[] => {
    const choices = random() < 0.25 ? [...'0123456789'] : DIGITS;
    let digit = '';
    return Array.from(
      { length: 3 + randomBelow(6, random) },
      () => (digit = digit && random() < 0.4 ? digit : choices[randomBelow(choices.length, random)]),
    );
  };
  const isName = (position: number, tags: string[]): boolean =>
    tags[position] === 'NNP' &&
    tags[position + 1] !== 'NNP' &&
    /^(V|IN|TO|NN$)/.test(tags[position - 1] ?? '');
  return replaceOne(example, random() < 0.6 ? isNumber : isName, digits);
};

/** Doubles, for emphasis, a modifier that the data shows doubled with no repair: "a long long time". */
function emphasise(examples: readonly Example[]): Rewrite {
  const emphatic = new Set<string>();
  for (const example of examples) {
    example.tokens.forEach(({ text }, position) => {
      if (
        text === example.tokens[position + 1]?.text &&
        isKept(example, position) &&
        isModifier(tagsOf(example)[position])
      )
        emphatic.add(text);
    });
  }
  return (example) => {
    const matches = (position: number, tags: string[]): boolean =>
      emphatic.has(example.tokens[position].text) &&
      isModifier(tags[position]) &&
      /^(JJ|RB|NN)/.test(tags[position + 1] ?? '') &&
      example.tokens[position].text.length > 2;
    return replaceOne(example, matches, (text) => [text, text]);
  };
}

/** Names such as "Walla Walla" are doubled on purpose, and a speaker seldom stumbles on a whole one. */
const doubleName: Rewrite = (example) =>
  example.tokens[0].start === null
    ? replaceOne(
        example,
        (position, tags) => tags[position] === 'NNP',
        (text) => [text, text],
      )
    : undefined;

type Change = (example: Example, random: Random) => Example | undefined;

function replacing(rewrite: Rewrite): Change {
  return (example, random) => {
    const replacements = rewrite(example, random);
    return replacements && replaceTokens(example, replacements);
  };
}

/** Gives a function that leaves most sentences as they are, and rewrites the rest in one way each. */
export function rewriter(
  examples: readonly Example[],
  language: string,
): (example: Example, random: Random) => Example {
  const chances: [number, Change][] = [
    [0.08, replacing(dropHesitations)],
    [0.3, replacing(dropHyphens)],
  ];
  if (language === 'en') {
    chances.push(
      [0.08, replacing(writeNumeral)],
      [0.04, replacing(readOutDigits)],
      [0.02, replacing(emphasise(examples))],
      [0.03, replacing(doubleName)],
      [0.15, parallelClauses(examples)],
      [0.04, (example, random) => withSlip(example, examples[randomBelow(examples.length, random)], random)],
      [0.015, withRepetition],
      // Corpora with no times are the ones with hardly any repairs.
      [
        0.15,
        (example, random) => (example.tokens[0].start === null ? withRepetition(example, random) : undefined),
      ],
    );
  }
  return (example, random) => {
    if (example.frames) return example;
    let draw = random();
    return chances.find(([chance]) => (draw -= chance) < 0)?.[1](example, random) ?? example;
  };
}
