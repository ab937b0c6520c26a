// Runs `parse` or `clean` over many files. A bad file is reported, and the rest go on.
import { InputError } from '../core/input-error.js';
import { OUTPUT_FORMATS } from '../core/output/formats.js';
import { checkAnalyseOptions } from '../core/parse/analyse.js';
import { mapAhead } from '../core/parse/map-ahead.js';
import { checkSparesInputs, inShard, listInputs, outputPaths } from './archive.js';
import { FILES_AHEAD_PER_THREAD, renderFile, sizeOf, type Terminal, withRenderer } from './render-file.js';
import type { FileOptions } from './file-options.js';
import { liveObstacle } from './render-live.js';

/** The output of a file up to this size may wait in memory for its turn. */
const SMALL_FILE_BYTES = 200_000;

export async function renderFiles(
  paths: readonly string[],
  options: FileOptions,
  terminal: Terminal,
): Promise<void> {
  const { out, format, shard } = options;
  checkAnalyseOptions(options);
  const obstacle = options.live && liveObstacle(options);
  if (obstacle) throw new InputError(`--live cannot go with ${obstacle}`);
  const inputs = await listInputs(paths, out);
  if (options.audio !== undefined && inputs.length > 1)
    throw new InputError('--audio is the recording of one transcript, but several were named');
  if (out === undefined) {
    if (inputs.length > 1 && !OUTPUT_FORMATS[format].joins)
      throw new InputError(`--format ${format} holds one transcript; give --out a folder to write several`);
    return printAll(
      inShard(inputs, shard).map(({ path }) => path),
      inputs.length > 1,
      options,
      terminal,
    );
  }
  const targets = outputPaths(inputs, out, OUTPUT_FORMATS[format].extension);
  await checkSparesInputs(
    [...inputs.map(({ path }) => path), ...(options.audio ? [options.audio] : [])],
    targets,
  );
  const { writeFiles } = await import('./write-files.js');
  return writeFiles(
    inShard(
      inputs.map(({ path }, position) => [path, targets[position]] as const),
      shard,
    ),
    options,
    terminal,
  );
}

async function printAll(
  paths: readonly string[],
  namesSources: boolean,
  options: FileOptions,
  terminal: Terminal,
): Promise<void> {
  const { print, reporting } = terminal;
  await withRenderer(paths, options, terminal, async (renderer) => {
    // A table's header comes once, whatever becomes of the first file.
    if (namesSources)
      for await (const header of renderer.render([], { ...options, source: '' })) await print(header);
    const outputs = mapAhead(paths.values(), FILES_AHEAD_PER_THREAD * renderer.pool.threads, async (path) => {
      const layout = {
        source: namesSources ? path : undefined,
        header: !namesSources,
        width: terminal.columns,
      };
      const text = renderFile(renderer, path, { ...options, ...layout }, terminal);
      return {
        path,
        text: paths.length > 1 && sizeOf(path) <= SMALL_FILE_BYTES ? await readAhead(text) : text,
      };
    });
    for await (const { path, text } of outputs)
      await reporting(path, async () => {
        for await (const piece of text) await print(piece);
      });
  });
}

/** Does the work now, and gives back the same pieces and the same failure later. */
async function readAhead<Piece>(text: AsyncIterable<Piece>): Promise<Generator<Piece>> {
  const pieces: Piece[] = [];
  let failure: unknown;
  try {
    for await (const piece of text) pieces.push(piece);
  } catch (error) {
    failure = error;
  }
  return (function* () {
    yield* pieces;
    if (failure) throw failure;
  })();
}
