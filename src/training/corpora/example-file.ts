// Files of training examples.
import { InputError } from '../../core/input-error.js';
import { displayName } from '../../node/read-text.js';
import { readLocatedTrees } from '../../core/tree/brackets.js';
import { decodeExample } from './example-line.js';
import { ExampleWriter } from './example-writer.js';
import type { Example } from './example.js';
import { partSharer } from './shared-parts.js';
import { linesOf, stemOf, type NumberedLine } from './source-files.js';
import { sentenceOfTree } from './treebank-sentence.js';
import { withOtherWords } from './turns.js';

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
  const share = partSharer();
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
    examples.push(share(example));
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
  const writer = await ExampleWriter.open(path);
  try {
    await writer.add(examples);
    await writer.finish();
  } finally {
    await writer.discard();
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
