import { fileURLToPath } from 'node:url';

/** A file that ships with the package. Both src/ and the bundles in dist/ are one level below its root. */
export function packagePath(relativePath: string): string {
  const root = import.meta.url.endsWith('.ts') ? '../..' : '..';
  return fileURLToPath(new URL(`${root}/${relativePath}`, import.meta.url));
}
