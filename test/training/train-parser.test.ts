import { beforeAll, expect, test } from '@jest/globals';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { readExamples } from '../../src/training/corpora/example-file.js';
import { loadModel } from '../../src/node/load-model.js';
import { devScores } from '../../src/training/dev-scores.js';
import { defineRecipe, readRecipe, withChanges } from '../../src/training/recipe.js';
import { labelExamples } from '../../src/training/teacher.js';
import { trainParser } from '../../src/training/train-parser.js';
import { editedLeaves } from '../../src/core/tree/tree.js';
import { speechtree, startSpeechtree } from '../support/command.js';
import { temporaryFolder } from '../support/temporary-folder.js';
import { TOY_RECIPE, writeToyTreebank } from '../support/toy-treebank.js';

const folder = temporaryFolder();
const at = (...parts: string[]) => join(folder, ...parts);
const [trainFile, devFile] = [writeToyTreebank(folder, 'train', 200), writeToyTreebank(folder, 'dev', 30)];
const write = (name: string, content: unknown) => (
  writeFileSync(at(name), JSON.stringify(content)),
  at(name)
);
const recipeFile = write('training-recipe.json', TOY_RECIPE);
const weightsOf = (name: string) => readFileSync(at(name, 'weights.safetensors'));

beforeAll(async () =>
  trainParser(withChanges(await readRecipe(recipeFile), { train: [trainFile] }), {
    out: at('model'),
    threads: 1,
  }),
);

test('both decoders and the segmenter learn a small grammar', async () => {
  const scores = await devScores(await loadModel(at('model')), await readExamples(devFile));
  expect(Object.keys(scores)).toHaveLength(5);
  for (const score of Object.values(scores)) expect(score).toBeGreaterThan(90);
});

test('a run that is killed and resumed ends with the weights of an unbroken run', async () => {
  const args = [
    'train',
    recipeFile,
    '--train',
    trainFile,
    '--dev',
    devFile,
    '--out',
    at('broken'),
    '--threads',
    '1',
  ];
  const run = startSpeechtree([...args, '--checkpoint-seconds', '0']);
  while (run.exitCode === null && !existsSync(at('broken', 'checkpoint.safetensors'))) await setTimeout(20);
  run.kill('SIGKILL');
  await once(run, 'exit');

  expect(speechtree([...args, '--seed', '2']).stderr).toContain(
    'checkpoint.safetensors: is from a run with another recipe',
  );
  const trees = readFileSync(trainFile, 'utf8');
  // Two late sentences change places, which leaves every count and the lexicon as they were.
  writeFileSync(trainFile, trees.trimEnd().replace(/(.*)\n(.*)$/, '$2\n$1'));
  const resumed = trainParser(
    withChanges(await readRecipe(recipeFile), { train: [trainFile], dev: devFile }),
    { out: at('broken') },
  );
  await expect(resumed).rejects.toThrow('other data');
  writeFileSync(trainFile, trees);
  const { stderr } = speechtree(args);
  expect(stderr).toContain('resuming at batch');
  expect(stderr).toMatch(/epoch 6\/6: loss .*chart F1/);
  expect(weightsOf('broken').equals(weightsOf('model'))).toBe(true);
});

test('fine-tuning learns the words and labels of another language', async () => {
  const file = writeToyTreebank(folder, 'other', 100, { verbs: ['grüßten', 'fütterten'], subject: 'SUBJ' });
  const recipe = {
    ...withChanges(await readRecipe('fine-tune'), { train: [file] }),
    language: 'de',
    batchTokens: 60,
    learningRate: 0.02,
  };
  await trainParser(recipe, { out: at('tuned'), init: at('model'), threads: 1 });
  const tuned = await loadModel(at('tuned'));
  expect(tuned.language).toBe('de');
  expect(tuned.config.vocabulary.words).toEqual(expect.arrayContaining(['saw', 'grüßten']));
  expect((await devScores(tuned, await readExamples(file)))['chart F1']).toBeGreaterThan(95);
});

test('fine-tuning scores the model first, keeps its best epoch, and saves the recipe, the log and the licence', async () => {
  cpSync(at('model'), at('licensed'), { recursive: true });
  writeFileSync(at('licensed', 'MODEL-LICENSE.txt'), 'Not for sale\n');
  const file = writeToyTreebank(folder, 'rival', 60, { subject: 'SUBJ' });
  const tune = async (name: string, mix: string[]) => {
    const recipe = withChanges(await readRecipe('fine-tune'), {
      train: [file],
      dev: devFile,
      mix,
      epochs: 3,
    });
    const changes = { batchTokens: 60, learningRate: 0.02, attentionShare: 0 };
    await trainParser({ ...recipe, ...changes }, { out: at(name), init: at('licensed'), threads: 1 });
    const log = JSON.parse(readFileSync(at(name, 'training-log.json'), 'utf8'));
    return log.map(({ scores }) => scores['chart F1']);
  };
  const [before, ...epochs] = await tune('forgetful', []);
  expect(epochs[2]).toBeLessThan(before);
  const kept = await devScores(await loadModel(at('forgetful')), await readExamples(devFile));
  expect(kept['chart F1']).toBe(Math.max(...epochs));
  expect(readFileSync(at('forgetful', 'MODEL-LICENSE.txt'), 'utf8')).toBe('Not for sale\n');
  expect((await readRecipe(at('forgetful', 'training-recipe.json'))).epochs).toBe(3);
  expect((await tune('mindful', [trainFile]))[3]).toBeGreaterThan(epochs[2]);
});

test("a teacher's tree follows the known repairs, and keeps soft brackets only where it agrees with them", async () => {
  const examples = await readExamples(devFile);
  const fluent = examples.find(({ labels }) => !labels.reparandum!.includes(1))!;
  const reparandum = fluent.tokens.map((_, position) => Number(position === 1));
  const [agreed, overruled] = await labelExamples(await loadModel(at('model')), [
    { ...fluent, tree: undefined, labels: {} },
    { ...fluent, tree: undefined, labels: { reparandum } },
  ]);
  expect(agreed.tree).toEqual(fluent.tree);
  expect(agreed.softBrackets![0]).toMatchObject({ label: 'S', start: 0, end: fluent.tokens.length });
  expect(editedLeaves(overruled.tree!).map(Number)).toEqual(reparandum);
  expect(overruled.softBrackets).toBeUndefined();
});

test('a faulty recipe is named with the place and the cause', async () => {
  const { epochs, ...rest } = TOY_RECIPE;
  await expect(readRecipe(write('misspelt.json', { ...rest, epoch: epochs }))).rejects.toThrow(
    /misspelt.json: .*"epoch"/,
  );
  await expect(readRecipe(write('rate.json', { ...TOY_RECIPE, learningRate: -1 }))).rejects.toThrow(
    /rate.json: learningRate: Too small/,
  );
  writeFileSync(at('cut.json'), '{\n"epochs": 3,\n');
  await expect(readRecipe(at('cut.json'))).rejects.toThrow(/cut.json: line 2: not valid JSON/);
});

test('a new parser is not trained on a transcript that has no trees', async () => {
  const recipe = withChanges(await readRecipe(recipeFile), {
    train: [write('call.jsonl', { words: [{ word: 'hi' }] })],
  });
  await expect(trainParser(recipe, { out: at('untaught') })).rejects.toThrow('the data has no trees');
});

test('a damaged model is named with the place and the cause', async () => {
  const damaged = (name: string, from: string, to: string) => {
    cpSync(at('model'), at(name), { recursive: true });
    writeFileSync(at(name, 'model.json'), readFileSync(at('model', 'model.json'), 'utf8').replace(from, to));
    return at(name);
  };
  await expect(loadModel(damaged('future', '"formatVersion":1', '"formatVersion":9'))).rejects.toThrow(
    'model.json: formatVersion: this release reads',
  );
  const mismatched = await loadModel(damaged('wider', '"spanSize":8', '"spanSize":9'));
  await expect(mismatched.analyse(await readExamples(devFile), { decoder: 'chart' })).rejects.toThrow(
    'weights.safetensors: chart/edges/matrix should have the shape [16,18]',
  );
  truncateSync(join(damaged('cut', '', ''), 'weights.safetensors'), weightsOf('model').length - 10);
  await expect(loadModel(at('cut'))).rejects.toThrow(
    /weights.safetensors: tensor .*: the file ends before its data does/,
  );
});

test("a segmenter grown from the parser's encoder learns, and the frozen parser stays exactly as it was", async () => {
  const recipe = defineRecipe({
    segmenterFromParser: true,
    trainOnly: ['segmenter/'],
    train: [{ file: trainFile, passes: 0 }],
    epochs: 3,
    batchTokens: 60,
    learningRate: 0.02,
    augment: false,
  });
  await trainParser(recipe, { out: at('grown'), init: at('model'), threads: 1 });
  const [before, after, dev] = await Promise.all([
    loadModel(at('model')),
    loadModel(at('grown')),
    readExamples(devFile),
  ]);
  expect(after.config.architecture.segmenter!.features).toContain('turns');
  expect((await devScores(after, dev))['sentence-end F1']).toBeGreaterThan(90);
  expect(await after.analyse(dev, { decoder: 'chart' })).toEqual(
    await before.analyse(dev, { decoder: 'chart' }),
  );
});
