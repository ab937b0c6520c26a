// Usage: npx tsx bench/prosody/boundaries.ts DATA/corpora [dev]   Soto et al.'s experiments, on test or dev.
import { packagePath } from '../../src/node/package-path.js';
import { readJson } from '../../src/node/read-json.js';
import { type BoundaryCorpus, readBoundaryCorpus } from '../../src/prosody/boundaries/training/data.js';
import { boundaryRecipeSchema } from '../../src/prosody/boundaries/training/train.js';
import { type Experiment, trainAll } from './boundary-experiments.js';
import * as tables from './boundary-tables.js';

const [data, split] = process.argv.slice(2);
const recipe = await readJson(packagePath('recipes/prosody/boundaries.json'), boundaryRecipeSchema);
const corpora: BoundaryCorpus[] = [];
for (const name of recipe.corpora) corpora.push(await readBoundaryCorpus(name, data));

const experiment: Experiment = { recipe, corpora, split: split === 'dev' ? 'dev' : 'test' };
tables.printCorpora(experiment);
await tables.printShipped(experiment);
const models = await trainAll(experiment);
await tables.printMain(experiment, models);
await tables.printPairs(experiment, models.alone);
tables.printDivergences(experiment);
await tables.printFeatureGroups(experiment);
