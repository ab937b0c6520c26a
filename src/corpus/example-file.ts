// Files of training examples.
import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import chunk from 'lodash-es/chunk.js';
import { InputError } from '../input-error.js';
import { displayName } from '../read-text.js';
import { readLocatedTrees } from '../tree/brackets.js';
import { decodeExample, encodeExample } from './example-line.js';
import type { Example } from './example.js';
import { linesOf, stemOf, type NumberedLine } from './source-files.js';
import { sentenceOfTree } from './treebank-sentence.js';
import { withOtherWords } from './turns.js';

const LINES_PER_WRITE = 200;

export interface ReadExampleOptions {
  /** An ISO 639 code. English spellings, fillers and markers are looked for only with `en`, the default. */
  readonly language?: string;
}

/**
 * Reads what `writeExamples` wrote, JSON Lines of raw trees with word times, or a file of Penn
 * trees. The content tells which.
 */
export async function readExamples(
  path: string,
  { language = 'en' }: ReadExampleOptions = {},
): Promise<Example[]> {
  const english = language === 'en';
  const file = displayName(path);
  const conversation = stemOf(file);
  const examples: Example[] = [];
  const treeLines: NumberedLine[] = [];
  let allRaw = true;
  for await (const { text, line } of linesOf(path)) {
    if (examples.length === 0 && (treeLines.length > 0 || !text.trimStart().startsWith('{'))) {
      treeLines.push({ text, line });
      continue;
    }
    const { example, raw } = decodeExample(
      text,
      { file, place: `line ${line}` },
      { id: `${conversation}_${line}`, conversation },
      english,
    );
    examples.push(example);
    allRaw &&= raw;
  }
  const found =
    treeLines.length > 0
      ? examplesOfTrees(treeLines, file, english)
      : allRaw
        ? withOtherWords(examples)
        : examples;
  if (found.length === 0) throw new InputError('holds no sentences', { file });
  return found;
}

/** JSON Lines, gzipped if the name ends in `.gz`. An earlier file stays until the new one is whole. */
export async function writeExamples(path: string, examples: readonly Example[]): Promise<void> {
  await writeLines(path, examples, encodeExample);
}

export async function writeLines<Item>(
  path: string,
  items: readonly Item[],
  encode: (item: Item) => string,
): Promise<void> {
  function* pieces(): Generator<string> {
    for (const some of chunk(items, LINES_PER_WRITE)) yield some.map((item) => `${encode(item)}\n`).join('');
  }
  const unfinished = `${path}.${process.pid}.part`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await pipeline(
      Readable.from(pieces()),
      /\.gz$/i.test(path) ? createGzip() : new PassThrough(),
      createWriteStream(unfinished),
    );
    await rename(unfinished, path);
  } finally {
    await rm(unfinished, { force: true });
  }
}

function examplesOfTrees(lines: readonly NumberedLine[], file: string, english: boolean): Example[] {
  // Blank lines go back in, so that messages count lines as an editor does.
  const text = lines
    .map(({ text, line }, index) => '\n'.repeat(line - (lines[index - 1]?.line ?? 1)) + text)
    .join('');
  const conversation = stemOf(file);
  return readLocatedTrees(text, file)
    .map(({ tree }, index) => ({
      id: `${conversation}_${index + 1}`,
      conversation,
      speaker: null,
      ...sentenceOfTree(tree, english),
    }))
    .filter(({ tokens }) => tokens.length > 0);
}
