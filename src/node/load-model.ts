import { join } from 'node:path';
import { modelSchema } from '../core/model/config.js';
import { readModelFolder, WEIGHTS_FILE } from './model-folder.js';
import { Network } from '../core/model/network.js';

export async function loadModel(folder: string): Promise<Network> {
  return Network.of(await readModelFolder(folder, modelSchema), join(folder, WEIGHTS_FILE));
}
