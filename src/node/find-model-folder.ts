import { existsSync } from 'node:fs';
import { packagePath } from './package-path.js';

/** The folder of a model that ships with the package, by its name. Anything else is taken as a folder. */
export function modelFolder(nameOrFolder: string): string {
  const shipped = packagePath(`models/${nameOrFolder}`);
  return /^[\w-]+$/.test(nameOrFolder) && existsSync(shipped) ? shipped : nameOrFolder;
}
