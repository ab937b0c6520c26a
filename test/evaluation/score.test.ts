import { describe, expect, test } from '@jest/globals';
import {
  disfluencyCurve,
  scoresByFluency,
  scoresByLabel,
  scoresByLength,
} from '../../src/evaluation/breakdown.js';
import { readEvalbParameters } from '../../src/evaluation/evalb-parameters.js';
import { scoringRecipe } from '../../src/evaluation/recipe.js';
import { countPairs, scoresOf } from '../../src/evaluation/score.js';
import { scoreResult } from '../../src/evaluation/report/score-result.js';
import { compileQuery } from '../../src/core/tree/query.js';
import { jsonLines, pairTexts, tagged } from '../support/trees.js';

const score = async (...given: Parameters<typeof pairTexts>) =>
  scoresOf(countPairs(await pairTexts(...given)));

const GOLD = tagged('(S (EDITED (NP i) (VP wa-)) (INTJ uh) (NP i) (VP gave (PRT up)))\n(NP (NP tea))');
const PREDICTED = tagged('(S (EDITED (X i wa- uh)) (NP i) (VP gave (ADVP up/RB)))\n(NP tea)');

test('brackets, duplicates among them, EDITED words and tags are counted', async () => {
  expect(await score(GOLD, PREDICTED)).toMatchObject({
    brackets: { matched: 5, gold: 10, predicted: 7 },
    recall: 50,
    flatF1: 1000 / 14,
    editedWords: { matched: 2, gold: 2, predicted: 3 },
    editedF1: 80,
    editedSpanF1: 0,
    taggingAccuracy: 600 / 7,
    completeMatch: 0,
  });
});

test('fillers and fragments can be dropped, and the recipe says so', async () => {
  const recipe = scoringRecipe({ fillers: 'drop', fragments: 'drop' });
  expect(recipe.name).toBe('speech, fragments dropped, fillers dropped');
  expect(await score(GOLD, PREDICTED, { recipe })).toMatchObject({
    words: 5,
    editedF1: 100,
    editedSpanF1: 100,
  });
});

test('scores break down by fluency, length and label, and filter by a query', async () => {
  const pairing = await pairTexts(GOLD, PREDICTED);
  expect(scoresByFluency(countPairs(pairing))).toMatchObject([
    { group: 'fluent', recall: 50, precision: 100 },
    { group: 'disfluent', words: 6 },
  ]);
  expect(scoresByLength(countPairs(pairing)).map(({ group }) => group)).toEqual(['1–5', '6–10']);
  expect(scoresByLabel(pairing)[0]).toMatchObject({ label: 'NP', matched: 2, gold: 4, predicted: 2 });
  expect(await score(GOLD, PREDICTED, { where: compileQuery('NP < NP') })).toMatchObject({
    sentences: 1,
    words: 1,
  });
});

test.each(['(TOP %)', '(ROOT\n  %\n)', '( %)', '%'])('the root %j makes no difference', async (root) => {
  const tree = tagged('(S (NP we) (VP left))');
  expect((await score(`(TOP ${tree})`, root.replace('%', tree))).brackets).toEqual({
    matched: 3,
    gold: 3,
    predicted: 3,
  });
});

test('a raw treebank is scored against a prediction with XX tags', async () => {
  const gold = "( (CODE (SYM SpeakerA1) (. .)))\n( (NP-SBJ (NP (NNS Boys) (POS ')) (NNS toys) (. .)))";
  expect(await score(gold, "(NP (NP (XX boys) (XX ')) (XX toys))")).toMatchObject({
    f1: 100,
    words: 3,
    taggingAccuracy: null,
  });
});

test('a tree with nothing spoken is no sentence, whether or not the prediction has it', async () => {
  const [code, marks] = ['( (CODE (SYM SpeakerA1) (. .)))', '(X (. ?))'];
  const [right, wrong] = ['(NP toys)', '(VP toys)'].map(tagged);
  for (const predicted of [wrong, `${code}\n${wrong}\n${marks}`])
    expect(await score(`${code}\n${right}\n${marks}`, predicted)).toMatchObject({
      sentences: 1,
      completeMatch: 0,
    });
});

describe('files that are out of step', () => {
  const [one, two, three] = ['(NP one)', '(NP two)', '(NP three)'].map(tagged);

  test('the first line that differs is named', async () => {
    await expect(pairTexts(`${one}\n${three}`, `${one}\n${two}\n${three}`)).rejects.toThrow(
      'predicted: line 2: word 1 is "two", but in line 2 of gold it is "three"',
    );
    await expect(pairTexts(`${one}\n${two}`, one)).rejects.toThrow(
      'gold: line 2: predicted ends before this sentence',
    );
    await expect(pairTexts(one, `${one}\n\n${two}`)).rejects.toThrow(
      'predicted: line 3: gold ends before this sentence',
    );
  });

  test('a failed parse loses its brackets, and is listed', async () => {
    const pairing = await pairTexts(`${one}\n${two}`, `${one}\n(())`);
    expect(scoreResult(pairing, countPairs(pairing)).data).toMatchObject({
      recall: 50,
      precision: 100,
      unparsed: [2],
    });
  });

  test('they are skipped only on request, and listed', async () => {
    const { skipped } = await pairTexts([one, two, three].join('\n'), `${one}\n(())\n${one}`, {
      skipMismatched: true,
    });
    expect(skipped).toMatchObject([
      { number: 2, reason: 'unparsed' },
      { number: 3, reason: 'different words' },
    ]);
  });
});

describe('EVALB parameter files', () => {
  const gold = '(TOP (S (NP-SBJ (NN Colour)) (, ,) (VP (VB fades))))';
  const predicted = '(TOP (FRAG (NP (NN color) (, ,)) (X (VB fades))))';
  const under = (text: string) =>
    score(gold, predicted, { recipe: readEvalbParameters(`EQ_WORD Colour color\r\n${text}`, 'a.prm') });

  test.each([
    ['# the root counts', { matched: 1, gold: 4, predicted: 4 }],
    ['DELETE_LABEL TOP\nDELETE_LABEL ,', { matched: 1, gold: 3, predicted: 3 }],
    ['DELETE_LABEL TOP\nDELETE_LABEL ,\nEQ_LABEL S FRAG', { matched: 2, gold: 3, predicted: 3 }],
    ['DELETE_LABEL TOP\nLABELED 0', { matched: 2, gold: 3, predicted: 3 }],
  ])('%j', async (text, brackets) => expect((await under(text)).brackets).toEqual(brackets));

  test('labels that are each equal to a third are not equal to each other', async () => {
    const recipe = readEvalbParameters('DELETE_LABEL TOP\nEQ_LABEL A B\nEQ_LABEL B C', 'a.prm');
    const { brackets } = await score(tagged('(A x)\n(A y)'), tagged('(B x)\n(C y)'), { recipe });
    expect(brackets).toEqual({ matched: 1, gold: 2, predicted: 2 });
  });

  test('an apostrophe tagged as a quote skips its sentence, unless QUOTE_LABEL keeps it', async () => {
    const trees = (tag: string) => `(S (NP (NNS cats) (${tag} ')) (NN milk))\n(S (VB go))`;
    const pairedUnder = (text: string) =>
      pairTexts(trees('POS'), trees("''"), {
        recipe: readEvalbParameters(`DELETE_LABEL ''\n${text}`, 'a.prm'),
      });
    expect((await pairedUnder('')).skipped).toMatchObject([{ number: 1, reason: 'different words' }]);
    expect(scoresOf(countPairs(await pairedUnder("QUOTE_LABEL ''\nQUOTE_LABEL POS")))).toMatchObject({
      words: 4,
      f1: 100,
      taggingAccuracy: 75,
    });
  });

  test('more sentences with other words than MAX_ERROR allows are an error', async () => {
    const recipe = readEvalbParameters('MAX_ERROR 0', 'a.prm');
    await expect(score(tagged('(S a)\n(S b)'), tagged('(S c)\n(S d)'), { recipe })).rejects.toThrow(
      'line 2: word 1 is "d"',
    );
  });

  test('a misspelt parameter is named', () => {
    expect(() => under('LABELLED 1')).toThrow('a.prm: line 2: "LABELLED" is not an EVALB parameter');
    expect(() => readEvalbParameters('', 'a.prm')).toThrow('a.prm: there are no EVALB parameters');
    expect(() => under('EQ_LABEL S')).toThrow('a.prm: line 2: EQ_LABEL takes two labels');
  });
});

describe('word-level tags', () => {
  const gold = tagged('(S (EDITED a b) c d)');
  const words = [0.9, 0.3, 0.6, 0.1].map((probability, index) => ({
    word: `${'ABCD'[index]},`,
    probability,
  }));

  test('they give EDITED F1 and no bracket scores', async () => {
    const pairing = await pairTexts(gold, jsonLines({ words }));
    expect(scoreResult(pairing, countPairs(pairing)).data).toMatchObject({
      editedF1: 50,
      f1: null,
      brackets: null,
    });
  });

  test('their probabilities give a precision-recall curve', async () => {
    const curve = disfluencyCurve(await pairTexts(gold, jsonLines({ words })))!;
    expect(curve.averagePrecision).toBeCloseTo(83.33, 2);
    expect(curve.best).toMatchObject({ threshold: 0.3, f1: 80 });
    expect(curve.points[69]).toMatchObject({ threshold: 0.7, precision: 100, recall: 50 });
  });

  test("a word's probability goes to each of its leaves in parse's output", async () => {
    const line = {
      tree: tagged("(S (EDITED i 'm) go)"),
      words: [
        { word: "I'm", index: 7, probabilities: { reparandum: 0.8 } },
        { word: 'go', index: 8, probabilities: { reparandum: 0.2 } },
      ],
      leaves: [{ index: 7 }, { index: 7 }, { index: 8 }],
    };
    expect(disfluencyCurve(await pairTexts(line.tree, jsonLines(line)))!.best).toMatchObject({
      threshold: 0.8,
      f1: 100,
    });
  });

  test.each([
    [
      '{"words": [{"word": "a"}]}',
      'predicted: line 1: there is no "tree", and the words have no disfluency tags',
    ],
    ['{"tree": "(S (A a)"}', 'predicted: line 1: the tree is not closed'],
    ['{"tree": 3}', 'predicted: line 1: tree: '],
    ['[{"tree": "(A a)"}]', 'predicted: a JSON list is not read'],
    ['{"tree"', 'predicted: line 1: not JSON'],
  ])('%s is refused', (line, message) => expect(pairTexts(gold, line)).rejects.toThrow(message));
});
