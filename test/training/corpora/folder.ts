import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { readExamples } from '../../../src/training/corpora/example-file.js';
import type { Example, TokenLabel } from '../../../src/training/corpora/example.js';
import { importCorpus } from '../../../src/training/corpora/import-corpus.js';
import { temporaryFolder } from '../../support/temporary-folder.js';

/** A new folder that holds these files. */
export function folderOf(files: Record<string, string | Uint8Array> = {}) {
  const folder = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Imports a folder and reads back what was written. */
export async function imported(
  name: string,
  source: string,
  options: { times?: string; audio?: string; language?: string } = {},
) {
  const warnings: string[] = [];
  const splits: Record<string, Example[]> = {};
  const out = folderOf();
  for (const { path } of await importCorpus(name, {
    source,
    out,
    warn: (message) => warnings.push(message),
    ...options,
  }))
    splits[basename(path, '.jsonl.gz')] = await readExamples(path);
  return { splits, warnings, out };
}

export const textOf = ({ tokens }: Example) =>
  tokens.map(({ text, punctuation }) => text + punctuation).join(' ');

/** The words that have the label; undefined if it is unknown. */
export const labelled = ({ tokens, labels }: Example, label: TokenLabel) =>
  labels[label] && tokens.flatMap(({ text }, index) => (labels[label]![index] ? [text] : [])).join(' ');
