import { modelSchema } from '../core/model/config.js';
import { Network } from '../core/model/network.js';
import { modelFolder, useModelFolder } from './model-folder.js';

/** A parser's model, by its name or its folder. */
export async function loadModel(nameOrFolder = 'default'): Promise<Network> {
  return useModelFolder(modelFolder(nameOrFolder), modelSchema, Network.of);
}
