import { existsSync } from 'node:fs';
import type { SpeechModel } from '../model/analysis.js';
import { packagePath } from '../package-path.js';

/** A model that ships with the package, by its name, or else any model by its folder. */
export async function findModel(nameOrFolder = 'default'): Promise<SpeechModel> {
  const shipped = packagePath(`models/${nameOrFolder}`);
  const { loadModel } = await import('../model/load.js');
  return loadModel(/^[\w-]+$/.test(nameOrFolder) && existsSync(shipped) ? shipped : nameOrFolder);
}
