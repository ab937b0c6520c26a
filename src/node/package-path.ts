import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The bundles lie one folder below the package's root, and this file's source lies two below it. */
const ROOT = new URL(import.meta.url.endsWith('.ts') ? '../../' : '../', import.meta.url);

/** A file that ships with the package. */
export function packagePath(relativePath: string): string {
  return join(fileURLToPath(ROOT), relativePath);
}
