import { expect, test } from '@jest/globals';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { loadModel } from '../../src/node/load-model.js';
import { readExamples } from '../../src/training/corpora/example-file.js';
import { readManifest } from '../../src/training/corpora/manifest.js';
import { devScores } from '../../src/training/dev-scores.js';
import { rebuild } from '../../src/training/rebuild.js';
import { readRecipe } from '../../src/training/recipe.js';
import { temporaryFolder } from '../support/temporary-folder.js';
import { TOY_RECIPE, writeToyTreebank } from '../support/toy-treebank.js';

const folder = temporaryFolder();
const save = (name: string, content: object) => writeFileSync(join(folder, name), JSON.stringify(content));

async function startedSteps(...steps: string[]) {
  const log = new PassThrough({ encoding: 'utf8', highWaterMark: 2 ** 20 });
  await rebuild(steps, {
    corpora: folder,
    out: join(folder, 'out'),
    plan: join(folder, 'plan.json'),
    threads: 1,
    log,
  });
  return [...log.read().matchAll(/^(\S+): starting/gm)].map(([, name]) => name);
}

test('a plan runs each step once, after those that it needs, and again only when what it reads has changed', async () => {
  mkdirSync(join(folder, 'trees'));
  writeToyTreebank(join(folder, 'trees'), 'train', 150);
  const recipe = { ...TOY_RECIPE, epochs: 3, attentionShare: 0 };
  save('teacher.json', { ...recipe, train: [{ file: 'gold/train.jsonl.gz' }], licence: 'Toy licence' });
  const student = {
    ...recipe,
    architecture: undefined,
    epochs: 1,
    train: [{ file: 'labelled/train.jsonl.gz' }],
  };
  save('student.json', student);
  save('plan.json', {
    student: { train: 'student.json', init: 'teacher' },
    labelled: { label: 'gold', teacher: 'teacher', segmenter: 'teacher' },
    teacher: { train: 'teacher.json' },
    gold: { import: 'penn', source: 'trees' },
  });
  expect(await startedSteps()).toEqual(['gold', 'teacher', 'labelled', 'student']);
  const dev = await readExamples(writeToyTreebank(folder, 'dev', 30));
  const scores = await devScores(await loadModel(join(folder, 'out/student')), dev);
  expect(scores['chart F1']).toBeGreaterThan(80);
  expect(readFileSync(join(folder, 'out/student/MODEL-LICENSE.txt'), 'utf8')).toBe('Toy licence\n');

  expect(await startedSteps()).toEqual([]);
  save('student.json', { ...student, seed: 2 });
  expect(await startedSteps()).toEqual(['student']);
  await expect(startedSteps('pupil')).rejects.toThrow('has no step "pupil"');
});

test('nothing that the default model is made from forbids commercial use', async () => {
  const plan = JSON.parse(readFileSync('recipes/rebuild/plan.json', 'utf8'));
  const corporaOf = async (name: string): Promise<string[]> => {
    const step = plan[name];
    if (step.import) return [step.import];
    const files = step.train ? (await readRecipe(`recipes/rebuild/${step.train}`)).train : [];
    const needed = [
      ...files.map(({ file }) => file.split('/')[0]),
      step.init,
      step.label,
      step.teacher,
      step.segmenter,
    ];
    return (await Promise.all(needed.filter(Boolean).map(corporaOf))).flat();
  };
  const licencesOf = async (name: string) =>
    (await Promise.all((await corporaOf(name)).map(readManifest))).map(({ licence }) => licence).join();
  expect(await licencesOf('default')).not.toMatch(/-NC/);
  expect(await licencesOf('switchboard')).toMatch(/-NC/);
});
