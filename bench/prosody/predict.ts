// Usage: npx tsx bench/prosody/predict.ts DATA/corpora [ROW…]   Talman et al.'s experiments, on the published test set.
// A row is `shipped`, `bare`, `boundary`, `pooling`, or a recipe with a percentage of the data: `prominence@10`.
// Models are kept in runs/prosody, and are not trained again.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import groupBy from 'lodash-es/groupBy.js';
import sumBy from 'lodash-es/sumBy.js';
import { pairedBootstrap } from '../../src/evaluation/bootstrap.js';
import { writeModelFolder } from '../../src/node/model-folder.js';
import { packagePath } from '../../src/node/package-path.js';
import { ProminenceModel } from '../../src/prosody/prominence/model.js';
import { readJson } from '../../src/node/read-json.js';
import { seededRandom } from '../../src/core/tensor/random.js';
import { sample } from '../../src/training/buckets.js';
import { bare } from '../../src/training/dev-scores.js';
import {
  readTestTexts,
  readTrainingTexts,
  type TrainingTexts,
} from '../../src/prosody/prominence/training/data.js';
import { fitMajority } from '../../src/prosody/prominence/training/majority.js';
import { prominenceRecipeSchema } from '../../src/prosody/prominence/training/recipe.js';
import { accuracy, type Tally, tallyModel } from '../../src/prosody/prominence/training/score.js';
import { trainProminence } from '../../src/prosody/prominence/training/train.js';
import { printTable, writeGain } from '../markdown.js';
import { tallyPoolingWins } from './pooling-wins.js';

const ALL_ROWS = [
  ...['shipped', 'bare', 'boundary', 'pooling', 'prominence-joined@100'],
  ...[1, 3, 10, 30].map((percent) => `prominence@${percent}`),
  ...[1, 3, 10, 100].map((percent) => `prominence-minilm@${percent}`),
];
const KEYS = ['twoWay', 'threeWay'] as const;

const [data, ...chosen] = process.argv.slice(2);
const all = await readTrainingTexts(join(data, 'helsinki'));
const test = await readTestTexts(join(data, 'helsinki'));

function shareOf(share: number): TrainingTexts {
  const random = seededRandom('share');
  return {
    ...all,
    earlier: sample(all.earlier, share, random),
    published: sample(all.published, share, random),
  };
}

/** With less data, batches are smaller, and a stage that took a sample of the earlier labels takes more of them. */
async function trained(name: string, share: number): Promise<ProminenceModel> {
  const folder = packagePath(`runs/prosody/${name}@${100 * share}`);
  if (!existsSync(folder)) {
    const recipe = await readJson(packagePath(`recipes/prosody/${name}.json`), prominenceRecipeSchema);
    const stages = recipe.stages.map((stage) => ({
      ...stage,
      earlier: Math.max(stage.earlier, Math.min(1, stage.earlier / share)),
    }));
    const batchTokens = Math.round(recipe.batchTokens * share ** (1 / 3));
    await writeModelFolder(
      folder,
      await trainProminence({ ...recipe, stages, batchTokens }, shareOf(share), process.stderr),
    );
  }
  return ProminenceModel.load(folder);
}

const shipped = (): Promise<ProminenceModel> => ProminenceModel.load(packagePath('models/prominence'));

const NAMED_ROWS: Record<string, () => Promise<Tally[]>> = {
  shipped: async () => tallyModel(await shipped(), test),
  bare: async () => tallyModel(await shipped(), test.map(bare)),
  boundary: async () => tallyModel(await shipped(), test, 'boundary'),
  pooling: () => tallyPoolingWins('switchboard', all.choosing, test),
};

/** Readers differ more than sentences do, so it is they who are resampled. */
function gain(a: readonly Tally[], b: readonly Tally[]): string {
  const byReader = (tallies: readonly Tally[], key: keyof Tally) =>
    Object.values(groupBy(tallies, 'reader')).map((own) => ({
      matched: sumBy(own, key),
      gold: sumBy(own, 'words'),
      predicted: sumBy(own, 'words'),
    }));
  return KEYS.map((key) => writeGain(pairedBootstrap(byReader(a, key), byReader(b, key)), 2)).join(' / ');
}

const scores = (tallies: readonly Tally[]): string =>
  KEYS.map((key) => accuracy(tallies)[key].toFixed(2)).join(' / ');

const shippedTallies = await NAMED_ROWS.shipped();
const rows: string[][] = [];
for (const row of chosen.length > 0 ? chosen : ALL_ROWS) {
  const [name, percent = '100'] = row.split('@');
  const share = Number(percent) / 100;
  const tallies = await (NAMED_ROWS[row]?.() ?? tallyModel(await trained(name, share), test));
  const majority = fitMajority(shareOf(share), row === 'boundary' ? 'boundary' : 'prominence')(test);
  rows.push([
    row,
    scores(tallies),
    scores(majority),
    gain(majority, tallies),
    row === 'boundary' ? '' : gain(shippedTallies, tallies),
  ]);
}
printTable(
  `Accuracy on ${sumBy(shippedTallies, 'words')} words, 2-way / 3-way`,
  ['row', 'accuracy', 'majority', 'gain over majority', 'gain over shipped'],
  rows,
);
