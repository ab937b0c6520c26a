// Runs `parse` or `clean` over many files. A bad file is reported, and the rest go on.
import { fstatSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { transcriptDecoding } from '../core/documents/decode-text.js';
import { DESCRIPTION_FILE, WEIGHTS_FILE } from '../core/model/model-file.js';
import { modelFolder } from '../node/model-folder.js';
import { packagePath } from '../node/package-path.js';
import { InputError } from '../core/input-error.js';
import { checkSparesInputs, inShard, listInputs, outputPaths } from '../node/archive.js';
import { needsOffsets, OUTPUT_FORMATS } from '../core/output/formats.js';
import type { RenderOptions } from '../core/output/renderer.js';
import { checkAnalyseOptions } from '../core/parse/analyse.js';
import { mapAhead } from '../core/parse/map-ahead.js';
import { displayName, streamText } from '../node/read-text.js';
import { streamTranscript } from '../core/documents/stream.js';
import { liveObstacle, openSession, renderLive } from './render-live.js';
import { print, printMessage } from './print.js';
import { showProgress } from './progress.js';
import type { TranscriptOptions } from './transcript-options.js';
import { PooledRenderer } from '../node/renderer.js';

const FILES_AHEAD_PER_THREAD = 4;
/** The output of a file up to this size may wait in memory for its turn. */
const SMALL_FILE_BYTES = 200_000;

/** These change no output, or count by the content of their files. */
const NOT_IN_OUTPUT = ['out', 'force', 'shard', 'threads', 'model', 'audio'];

const onWarning = (text: string): void => printMessage(`warning: ${text}`);

export async function renderFiles(paths: readonly string[], options: TranscriptOptions): Promise<void> {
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
    );
  }
  const targets = outputPaths(inputs, out, OUTPUT_FORMATS[format].extension);
  await checkSparesInputs(
    [...inputs.map(({ path }) => path), ...(options.audio ? [options.audio] : [])],
    targets,
  );
  return writeAll(
    inShard(
      inputs.map(({ path }, position) => [path, targets[position]] as const),
      shard,
    ),
    options,
  );
}

async function printAll(
  paths: readonly string[],
  namesSources: boolean,
  options: TranscriptOptions,
): Promise<void> {
  await withRenderer(paths, options, async (renderer) => {
    // A table's header comes once, whatever becomes of the first file.
    if (namesSources)
      for await (const header of renderer.render([], { ...options, source: '' })) await print(header);
    const outputs = mapAhead(paths.values(), FILES_AHEAD_PER_THREAD * renderer.pool.threads, async (path) => {
      const layout = {
        source: namesSources ? path : undefined,
        header: !namesSources,
        width: process.stdout.columns,
      };
      const text = render(renderer, path, { ...options, ...layout });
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

async function writeAll(
  files: readonly (readonly [string, string])[],
  options: TranscriptOptions,
): Promise<void> {
  const { hashOf, hashOfFile, isFinished, writeRecorded } = await import('../node/output-records.js');
  const model = [DESCRIPTION_FILE, WEIGHTS_FILE].map((name) =>
    join(modelFolder(options.model ?? 'default'), name),
  );
  const shared = hashOf([
    await Promise.all([packagePath('package.json'), ...model, options.audio ?? ''].map(hashOfFile)),
    Object.entries(options)
      .filter(([name]) => !NOT_IN_OUTPUT.includes(name))
      .sort(),
  ]);
  const todo: [path: string, target: string, origin: string | undefined][] = [];
  let skipped = 0;
  for (const [path, target] of files)
    await reporting(path, async () => {
      const source = await hashOfFile(path);
      const origin = source && hashOf([shared, source]);
      if (!options.force && (await isFinished(target, origin))) skipped++;
      else todo.push([path, target, origin]);
    });
  if (skipped > 0)
    printMessage(`${skipped} of ${files.length} files were already finished; --force writes them again`);
  if (todo.length === 0) return;
  await withRenderer(
    todo.map(([path]) => path),
    options,
    async (renderer) => {
      const remaining = todo.values();
      let done = 0;
      const takeFiles = async (): Promise<void> => {
        for (const [path, target, origin] of remaining) {
          await reporting(path, () => writeRecorded(target, origin, render(renderer, path, options)));
          showProgress('files', ++done, todo.length);
        }
      };
      await Promise.all(Array.from({ length: FILES_AHEAD_PER_THREAD * renderer.pool.threads }, takeFiles));
    },
  );
}

async function withRenderer(
  paths: readonly string[],
  options: TranscriptOptions,
  use: (renderer: PooledRenderer) => Promise<void>,
): Promise<void> {
  const expectedWords =
    options.audio === undefined ? paths.slice(0, 1000).reduce((sum, path) => sum + guessWords(path), 0) : 0;
  const renderer = await PooledRenderer.load({ ...options, expectedWords, onWarning });
  try {
    await use(renderer);
  } finally {
    renderer.close();
  }
}

async function* render(
  renderer: PooledRenderer,
  path: string,
  options: TranscriptOptions & RenderOptions,
): AsyncGenerator<string | Uint8Array> {
  const file = displayName(path);
  const decoding = transcriptDecoding({ ...options, file });
  let encoding = 'utf-8';
  let text = streamText(path, {
    ...decoding,
    onEncoding: (found) => decoding.onEncoding?.((encoding = found)),
  });
  const isLive = path === '-' && !fstatSync(0).isFile();
  if (options.live ?? (isLive && !liveObstacle(options))) {
    const session = await openSession(text, file, options.live);
    if (session.messages)
      return yield* renderLive(renderer, session.messages, { ...options, file, onWarning });
    text = session.text;
  }
  const parts = streamTranscript(text, { ...options, file, locates: needsOffsets(options.format) });
  for await (const piece of renderer.render(parts, {
    ...options,
    file,
    isLive,
    onWarning,
    onProgress: showProgress,
  }))
    yield options.format === 'same' && encoding !== 'utf-8' ? await encode(piece, encoding) : piece;
}

async function encode(text: string, encoding: string): Promise<Uint8Array> {
  const { default: iconv } = await import('iconv-lite');
  return iconv.encode(text, encoding, { addBOM: false });
}

export async function reporting(path: string, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    const { message } = error as Error;
    printMessage(error instanceof InputError ? message : `${displayName(path)}: ${message}`);
    process.exitCode = 1;
  }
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

/** Infinite where it cannot be known. */
function sizeOf(path: string): number {
  try {
    const status = statSync(path);
    return status.isFile() && path !== '-' ? status.size : Infinity;
  } catch {
    return Infinity;
  }
}

function guessWords(path: string): number {
  const size = sizeOf(path);
  const bytesPerWord = /\.(txt|gz)$/i.test(path) ? 6 : 50;
  return size === Infinity ? 0 : size / bytesPerWord;
}
