import { join } from 'node:path';
import { modelSchema } from './config.js';
import { readModelFolder, WEIGHTS_FILE } from './model-folder.js';
import { Network } from './network.js';

export async function loadModel(folder: string): Promise<Network> {
  return Network.of(await readModelFolder(folder, modelSchema), join(folder, WEIGHTS_FILE));
}
