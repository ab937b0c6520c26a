// Which build of speechtree the cases run: this one or, in a comparison, an earlier one.
import { packagePath } from '../../src/node/package-path.js';

export interface Build {
  /** The folder that holds its `dist/` and `models/`. */
  readonly root: string;
  /** For `parse`, `clean`, `serve` and the library. */
  readonly model: string;
}

export const THIS_ROOT = packagePath('');

let current: Build = { root: THIS_ROOT, model: 'default' };

export const currentBuild = (): Build => current;

export function useBuild(build: Build): void {
  current = build;
}
