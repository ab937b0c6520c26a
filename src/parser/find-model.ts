import { existsSync } from 'node:fs';
import type { SpeechModel } from '../model/analysis.js';
import { packagePath } from '../package-path.js';

/** The folder of a model that ships with the package, given its name. Anything else is already a folder. */
export function modelFolder(nameOrFolder: string): string {
  const shipped = packagePath(`models/${nameOrFolder}`);
  return /^[\w-]+$/.test(nameOrFolder) && existsSync(shipped) ? shipped : nameOrFolder;
}

export async function findModel(nameOrFolder = 'default'): Promise<SpeechModel> {
  const { loadModel } = await import('../model/load.js');
  return loadModel(modelFolder(nameOrFolder));
}
