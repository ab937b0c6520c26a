// From a corpus as it is distributed to a file of examples for each split.
import { join } from 'node:path';
import groupBy from 'lodash-es/groupBy.js';
import sumBy from 'lodash-es/sumBy.js';
import { InputError } from '../../core/input-error.js';
import { languageCode } from '../../core/documents/language.js';
import { importAmi, importAmiAsPublished } from './ami.js';
import { importNaija, importRhapsodie } from './dependencies/import.js';
import { importUniversal } from './dependencies/universal.js';
import { importDisflQa } from './disfl-qa.js';
import { ExampleWriter } from './example-writer.js';
import { importHelsinkiText } from './helsinki-text.js';
import { importIcsi } from './icsi.js';
import type { Importer, ImportOptions } from './importer.js';
import { importInterviews } from './interviews.js';
import { importLibriSpeech } from './librispeech.js';
import { readManifest, splitOf } from './manifest.js';
import { importMasc, importMascGenres } from './masc/import.js';
import { importPenn } from './penn.js';
import { importPriMock57 } from './primock57.js';
import { importRev, importRevEdited } from './rev/import.js';
import { importMississippiState } from './switchboard/mississippi-state.js';
import { importSwitchboard, importSwitchboardMarkup } from './switchboard/import.js';

/** Each has a manifest of the same name in corpora/. */
const IMPORTERS: Readonly<Record<string, Importer>> = {
  switchboard: importSwitchboard,
  'switchboard-markup': importSwitchboardMarkup,
  masc: importMasc,
  'masc-genres': importMascGenres,
  ami: importAmi,
  'ami-published': importAmiAsPublished,
  icsi: importIcsi,
  'mississippi-state': importMississippiState,
  rev: importRev,
  'rev-edited': importRevEdited,
  'disfl-qa': importDisflQa,
  interviews: importInterviews,
  primock57: importPriMock57,
  'helsinki-text': importHelsinkiText,
  naija: importNaija,
  rhapsodie: importRhapsodie,
  librispeech: importLibriSpeech,
  penn: importPenn,
  ud: importUniversal,
};

/** The corpora that take each option. With any other it is refused, not ignored. */
const TAKEN_BY = {
  times: ['switchboard', 'switchboard-markup', 'penn'],
  audio: ['librispeech', 'interviews', 'switchboard', 'switchboard-markup', 'penn'],
  language: ['penn', 'ud'],
};

export const CORPUS_NAMES = Object.keys(IMPORTERS);

export interface ImportedSplit {
  readonly path: string;
  conversations: number;
  sentences: number;
  tokens: number;
}

/** Writes `out/SPLIT.jsonl.gz` for each split that the source has. If anything fails, no file is changed. */
export async function importCorpus(
  name: string,
  options: Omit<ImportOptions, 'wanted'>,
): Promise<ImportedSplit[]> {
  if (!CORPUS_NAMES.includes(name))
    throw new InputError(`no corpus is called "${name}"; choose from ${CORPUS_NAMES.join(', ')}`);
  for (const [option, names] of Object.entries(TAKEN_BY))
    if (options[option as keyof typeof TAKEN_BY] !== undefined && !names.includes(name))
      throw new InputError(`--${option} is for ${names.join(', ')}, and not for ${name}`);
  const language = options.language && languageCode(options.language);
  const manifest = await readManifest(name);
  const wanted = (conversation: string): boolean =>
    manifest.splitBy === 'speaker' || splitOf(manifest, conversation) !== undefined;
  const splits = new Map<string, { writer: ExampleWriter; totals: ImportedSplit }>();
  const seen = new Set<string>();
  try {
    for await (const examples of IMPORTERS[name]({ ...options, language, wanted })) {
      const [first] = examples;
      if (!first) continue;
      if (seen.has(first.id))
        throw new InputError(`holds ${first.conversation} twice; remove a copy`, { file: options.source });
      seen.add(first.id);
      const bySplit = groupBy(
        examples,
        (example) => splitOf(manifest, example[manifest.splitBy] ?? '') ?? '',
      );
      for (const [split, some] of Object.entries(bySplit)) {
        if (!split) continue;
        const path = join(options.out, `${split}.jsonl.gz`);
        const { writer, totals } = splits.get(split) ?? {
          writer: await ExampleWriter.open(path),
          totals: { path, conversations: 0, sentences: 0, tokens: 0 },
        };
        splits.set(split, { writer, totals });
        await writer.add(some);
        totals.conversations++;
        totals.sentences += some.length;
        totals.tokens += sumBy(some, ({ tokens }) => tokens.length);
      }
    }
    if (splits.size === 0)
      throw new InputError(`holds nothing that belongs to a split of ${name}`, { file: options.source });
    for (const { writer } of splits.values()) await writer.finish();
  } finally {
    for (const { writer } of splits.values()) await writer.discard();
  }
  return [...splits.values()].map(({ totals }) => totals);
}
