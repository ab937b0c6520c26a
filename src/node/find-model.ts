import type { SpeechModel } from '../core/model/analysis.js';
import { modelFolder } from './find-model-folder.js';

/** The runtime is loaded only now, so that child processes can be started first. */
export async function findModel(nameOrFolder = 'default'): Promise<SpeechModel> {
  const { loadModel } = await import('./load-model.js');
  return loadModel(modelFolder(nameOrFolder));
}
