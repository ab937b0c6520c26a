import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { writeWhole } from '../node/write-file.js';
import { InputError } from '../core/input-error.js';
import { decodeSafetensors, encodeSafetensors } from '../core/tensor/safetensors.js';
import type { Weights } from '../core/tensor/values.js';

export interface CheckpointSetting {
  readonly file: string;
  readonly everySeconds: number;
  /** Stands for the recipe, the data and the starting model: a checkpoint of any other run is refused. */
  readonly fingerprint: string;
}

export interface Checkpoint {
  /** With the optimiser's state. */
  readonly weights: Weights;
  /** Of the next batch. */
  readonly position: { readonly epoch: number; readonly batch: number; readonly stepsTaken: number };
}

export async function fingerprintOf(settings: unknown, files: readonly string[]): Promise<string> {
  const hash = createHash('sha256').update(JSON.stringify(settings));
  for (const file of files) for await (const bytes of createReadStream(file)) hash.update(bytes);
  return hash.digest('hex');
}

export async function writeCheckpoint(
  { file, fingerprint }: CheckpointSetting,
  { weights, position }: Checkpoint,
): Promise<void> {
  await writeWhole(
    file,
    Buffer.from(encodeSafetensors(weights, { fingerprint, position: JSON.stringify(position) }).buffer),
  );
}

export async function readCheckpoint({
  file,
  fingerprint,
}: CheckpointSetting): Promise<Checkpoint | undefined> {
  if (!existsSync(file)) return undefined;
  const { weights, metadata } = decodeSafetensors(await readFile(file), file);
  if (metadata.fingerprint !== fingerprint) {
    throw new InputError(
      'is from a run with another recipe, other data or another --init: delete it, or choose another folder',
      { file },
    );
  }
  return { weights, position: JSON.parse(metadata.position) };
}
