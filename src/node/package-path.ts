import { join } from 'node:path';

/** The bundles lie one folder below the package's root, and this file's source lies two below it. */
const ROOT = join(import.meta.dirname, import.meta.filename.endsWith('.ts') ? '../../' : '../');

/** A file that ships with the package. */
export function packagePath(relativePath: string): string {
  return join(ROOT, relativePath);
}
