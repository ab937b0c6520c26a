import { afterAll } from '@jest/globals';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const folders: string[] = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** An empty folder that goes when the test file is done. */
export function temporaryFolder(): string {
  folders.push(mkdtempSync(join(tmpdir(), 'speechtree-')));
  return folders[folders.length - 1];
}
