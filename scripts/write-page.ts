// Usage: npm run page -- FOLDER [MODEL]
// Writes the built page and a model as static files, for any web host.
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { modelFolder } from '../src/node/model-folder.js';
import { packagePath } from '../src/node/package-path.js';
import { DESCRIPTION_FILE, WEIGHTS_FILE } from '../src/core/model/model-file.js';
import { existsSync, readdirSync } from 'node:fs';

const [folder, model = 'default'] = process.argv.slice(2);
if (!folder) throw new Error('usage: npm run page -- FOLDER [MODEL]');
if (existsSync(folder) && readdirSync(folder).length > 0 && !existsSync(join(folder, 'parse-worker.js')))
  throw new Error(`${folder} holds other files; give an empty folder, or one that this script wrote`);

await cp(packagePath('dist/page'), folder, { recursive: true });
// The README gives the model's licence and credits.
for (const name of [DESCRIPTION_FILE, WEIGHTS_FILE, 'README.md']) {
  const file = join(modelFolder(model), name);
  if (name !== 'README.md' || existsSync(file)) await cp(file, join(folder, 'model', name));
}
