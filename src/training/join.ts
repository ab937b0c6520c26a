// Makes one model of a parser and a segmenter that were trained apart.
import { cp } from 'node:fs/promises';
import isEqual from 'lodash-es/isEqual.js';
import { InputError } from '../core/input-error.js';
import { modelSchema } from '../core/model/config.js';
import { readModelFolder, writeModelFolder } from '../node/model-folder.js';

const isSegmenter = (name: string): boolean => name.startsWith('segmenter/');

/** The two must number their words alike. The parser's licence and record go with it. */
export async function joinModels(parserFolder: string, segmenterFolder: string, out: string): Promise<void> {
  const parser = await readModelFolder(parserFolder, modelSchema);
  const segmenter = await readModelFolder(segmenterFolder, modelSchema);
  if (!isEqual(parser.config.vocabulary, segmenter.config.vocabulary))
    throw new InputError(`has another vocabulary than ${parserFolder}`, { file: segmenterFolder });
  const architecture = { ...parser.config.architecture, segmenter: segmenter.config.architecture.segmenter };
  await cp(parserFolder, out, { recursive: true });
  await writeModelFolder(out, {
    config: { ...parser.config, architecture },
    weights: new Map([
      ...parser.weights.entries().filter(([name]) => !isSegmenter(name)),
      ...segmenter.weights.entries().filter(([name]) => isSegmenter(name)),
    ]),
  });
}
