// One file's way through `parse` or `clean`, and what a run over many files shares.
import { fstatSync, statSync } from 'node:fs';
import { transcriptDecoding } from '../core/documents/decode-text.js';
import { streamTranscript } from '../core/documents/stream.js';
import { needsOffsets } from '../core/output/formats.js';
import type { RenderOptions } from '../core/output/renderer.js';
import { displayName, streamText } from './read-text.js';
import { PooledRenderer } from './renderer.js';
import { spareCompiler } from './spare-compiler.js';
import type { FileOptions } from './file-options.js';
import { liveObstacle, openSession, renderLive } from './render-live.js';

/** Where a run's output and messages go. */
export interface Terminal {
  readonly columns?: number;
  print(text: string | Uint8Array): Promise<void>;
  printMessage(message: string): void;
  warn(message: string): void;
  showProgress(stage: string, done: number, total: number): void;
  /** Does one file's work. A failure is reported and not thrown, so that the other files go on. */
  reporting(path: string, work: () => Promise<void>): Promise<void>;
}

export const FILES_AHEAD_PER_THREAD = 4;

export async function withRenderer(
  paths: readonly string[],
  options: FileOptions,
  { warn: onWarning }: Terminal,
  use: (renderer: PooledRenderer) => Promise<void>,
): Promise<void> {
  const expectedWords =
    options.audio === undefined ? paths.slice(0, 1000).reduce((sum, path) => sum + guessWords(path), 0) : 0;
  const renderer = await PooledRenderer.load({ ...options, expectedWords, onWarning });
  spareCompiler(expectedWords);
  try {
    await use(renderer);
  } finally {
    renderer.close();
  }
}

export async function* renderFile(
  renderer: PooledRenderer,
  path: string,
  options: FileOptions & RenderOptions,
  { warn: onWarning, showProgress }: Terminal,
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

/** Infinite where it cannot be known. */
export function sizeOf(path: string): number {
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
