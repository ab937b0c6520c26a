// Writes each input's output to a file of its own, and skips those that an earlier run finished.
import { join } from 'node:path';
import once from 'lodash-es/once.js';
import { DESCRIPTION_FILE, WEIGHTS_FILE } from '../core/model/model-file.js';
import { modelFolder } from './model-folder.js';
import { hashOf, hashOfFile, isFinished, writeRecorded } from './output-records.js';
import { packagePath } from './package-path.js';
import { FILES_AHEAD_PER_THREAD, renderFile, type Terminal, withRenderer } from './render-file.js';
import type { FileOptions } from './file-options.js';

/** These change no output, or count by the content of their files. */
const NOT_IN_OUTPUT = ['out', 'force', 'shard', 'threads', 'model', 'audio'];

export async function writeFiles(
  files: readonly (readonly [string, string])[],
  options: FileOptions,
  terminal: Terminal,
): Promise<void> {
  const { printMessage, reporting, showProgress } = terminal;
  const model = [DESCRIPTION_FILE, WEIGHTS_FILE].map((name) =>
    join(modelFolder(options.model ?? 'default'), name),
  );
  const sharedHash = once(async () =>
    hashOf([
      await Promise.all([packagePath('package.json'), ...model, options.audio ?? ''].map(hashOfFile)),
      Object.entries(options)
        .filter(([name]) => !NOT_IN_OUTPUT.includes(name))
        .sort(),
    ]),
  );
  const originOf = async (path: string): Promise<string | undefined> => {
    const source = await hashOfFile(path);
    return source && hashOf([await sharedHash(), source]);
  };
  const todo: [path: string, target: string][] = [];
  let skipped = 0;
  for (const [path, target] of files)
    await reporting(path, async () => {
      if (!options.force && (await isFinished(target, () => originOf(path)))) skipped++;
      else todo.push([path, target]);
    });
  if (skipped > 0)
    printMessage(`${skipped} of ${files.length} files were already finished; --force writes them again`);
  if (todo.length === 0) return;
  await withRenderer(
    todo.map(([path]) => path),
    options,
    terminal,
    async (renderer) => {
      const remaining = todo.values();
      let done = 0;
      const takeFiles = async (): Promise<void> => {
        for (const [path, target] of remaining) {
          await reporting(path, async () =>
            writeRecorded(target, await originOf(path), renderFile(renderer, path, options, terminal)),
          );
          showProgress('files', ++done, todo.length);
        }
      };
      await Promise.all(Array.from({ length: FILES_AHEAD_PER_THREAD * renderer.pool.threads }, takeFiles));
    },
  );
}
