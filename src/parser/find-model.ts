import type { SpeechModel } from '../model/analysis.js';
import { modelFolder } from '../model/find-folder.js';

/** The runtime is loaded only now, so that child processes can be started first. */
export async function findModel(nameOrFolder = 'default'): Promise<SpeechModel> {
  const { loadModel } = await import('../model/load.js');
  return loadModel(modelFolder(nameOrFolder));
}
