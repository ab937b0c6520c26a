// Against EVALB and the Berkeley Parser Analyser, on Switchboard dev.
import { describe, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { countErrors, findErrors } from '../../src/evaluation/errors/find-errors.js';
import { UNCLASSIFIED } from '../../src/evaluation/errors/speech-types.js';
import { readEvalbParameters } from '../../src/evaluation/evalb-parameters.js';
import { pairTrees } from '../../src/evaluation/pair-trees.js';
import { countPairs, scoresOf } from '../../src/evaluation/score.js';
import { readText } from '../../src/node/read-text.js';
import { writeEvalbLayout } from '../../src/evaluation/report/evalb-layout.js';
import { writeTree } from '../../src/core/tree/brackets.js';
import { normaliseForSpeech, underTop } from '../../src/core/tree/normalise.js';
import { sharedPath } from '../support/shared.js';
import { loadTreebank } from '../../src/evaluation/load-treebank.js';

const scoring = (name: string) => sharedPath('scoring', name);
const gold = await loadTreebank(scoring('dev.gold.mrg.gz'));

test('normalising the raw trees gives the reference gold trees', async () => {
  const raw = await loadTreebank(sharedPath('corpora', 'switchboard', 'dev.jsonl.gz'));
  expect(raw.sentences.map(({ tree }) => writeTree(normaliseForSpeech(tree)))).toEqual(
    gold.sentences.map(({ tree }) => writeTree(underTop(tree))),
  );
});

const systems = await Promise.all(
  ['berkeley', 'span'].map(async (name) => ({
    name,
    predicted: await loadTreebank(scoring(`dev.${name}.mrg.gz`)),
  })),
);

describe.each(systems)('$name', ({ name, predicted }) => {
  const pairing = pairTrees(gold, predicted);

  test("EVALB's report is matched byte for byte, with its parameter file or without", async () => {
    const recipe = readEvalbParameters(await readText(scoring('speech.prm')), 'speech.prm');
    const expected = await readText(scoring(`dev.${name}.evalb.txt.gz`));
    for (const paired of [pairing, pairTrees(gold, predicted, { recipe })])
      expect(writeEvalbLayout(paired, countPairs(paired))).toBe(expected);
  });

  test('aligning changes nothing when the words and sentences are the same', () => {
    expect(scoresOf(countPairs(pairTrees(gold, predicted, { align: true })))).toEqual(
      scoresOf(countPairs(pairing)),
    );
  });

  test("error counts are within 0.5% of the analyser's, and charge the same number of brackets", () => {
    const rows = readFileSync(scoring(`dev.${name}.error-counts.tsv`), 'utf8')
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split('\t'));
    const ours = countErrors(findErrors(pairing, 'kummerfeld').flat());
    const sum = (values: number[]) => values.reduce((a, b) => a + b);
    expect(ours.map(({ type }) => type).sort()).toEqual(rows.map(([, , type]) => type).sort());
    const differences = rows.map(([errors, , type]) =>
      Math.abs(Number(errors) - ours.find((own) => own.type === type)!.errors),
    );
    expect(sum(differences) / sum(rows.map(([errors]) => Number(errors)))).toBeLessThan(0.005);
    expect(sum(ours.map(({ brackets }) => brackets))).toBe(sum(rows.map(([, brackets]) => Number(brackets))));
  });

  test('under 1% of errors have no speech type', () => {
    const errors = findErrors(pairing).flat();
    expect(errors.filter(({ type }) => type === UNCLASSIFIED).length / errors.length).toBeLessThan(0.01);
  });
});
