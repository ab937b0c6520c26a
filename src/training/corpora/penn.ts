// A user's own corpus: NAME.mrg of Penn trees, with NAME.* of word times and NAME.wav if they have them.
import { basename, relative, sep } from 'node:path';
import groupBy from 'lodash-es/groupBy.js';
import { attachAudio } from '../../node/audio/attach-recording.js';
import { InputError } from '../../core/input-error.js';
import { readText } from '../../node/read-text.js';
import { readTranscript } from '../../core/documents/read.js';
import { tokenise } from '../../core/tokenise/tokenise.js';
import type { Transcript } from '../../core/documents/transcript.js';
import { readExamples } from './example-file.js';
import type { Example } from './example.js';
import { numbered, type Importer, type ImportOptions } from './importer.js';
import { matchReordered, withTimesOf } from './match-times.js';
import { framesAround } from './sentence-frames.js';
import { findFiles, findRecordings, listFiles, stemOf, withoutExtension } from './source-files.js';
import { withOtherWords } from './turns.js';
import type { TranscriptWithAudio } from '../../core/audio/attach-audio.js';

const TIMES_FILE = /\.(jsonl?|ctm|textgrid|csv|tsv)(\.gz)?$/i;

/** With fewer of the trees' words than this, a file is the times of something else. */
const MIN_MATCHED_SHARE = 0.5;

const nameIn = (folder: string, path: string): string =>
  withoutExtension(relative(folder, path)).replaceAll(sep, '/');

export const importPenn: Importer = async function* (options) {
  const { source, out, times, audio, language, warn } = options;
  const treeFiles = await findFiles(source, '.mrg');
  const isEarlierOutput = (file: string): boolean =>
    /^(train|dev|test)\.jsonl\.gz$/.test(relative(out, file));
  const timesOf = companions(
    times ?? source,
    (await listFiles(times ?? source)).filter((file) => TIMES_FILE.test(file) && !isEarlierOutput(file)),
  );
  const recordingOf = companions(audio ?? source, audio ? await findRecordings(audio) : []);
  for (const file of treeFiles) {
    const name = nameIn(source, file);
    const [timesFile, recording] = [timesOf(name), recordingOf(name)];
    if (times && !timesFile) warn(`${times}: there are no times for ${name}`);
    if (audio && !recording) warn(`${audio}: there is no recording of ${name}, so it has no frames`);
    const untimed = await readExamples(file, { language });
    const sentences =
      timesFile || recording ? await withEvidence(untimed, { file, timesFile, recording }, options) : untimed;
    yield withOtherWords(numbered(name, sentences));
  }
};

/** Finds the file that goes with `dev/talk`: `dev/talk.*`, or else the only `talk.*` in the folder. */
function companions(folder: string, files: readonly string[]): (name: string) => string | undefined {
  const byStem = new Map(Object.entries(groupBy(files, stemOf)));
  return (name) => {
    const alike = byStem.get(basename(name)) ?? [];
    const exact = alike.filter((file) => nameIn(folder, file) === name);
    const found =
      exact.length > 0 ? exact : alike.filter((file) => !/^(train|dev|test)\//.test(nameIn(folder, file)));
    if (found.length > 1)
      throw new InputError(`both ${found[0]} and ${found[1]} could belong to ${name}; remove one`);
    return found.at(0);
  };
}

async function withEvidence(
  sentences: readonly Example[],
  { file, timesFile, recording }: { file: string; timesFile?: string; recording?: string },
  { language = 'en', warn }: ImportOptions,
): Promise<Example[]> {
  const english = language === 'en';
  if (!timesFile && !english)
    throw new InputError('has no file of word times, and only English can be aligned', { file });
  // With no times, the recording is aligned to the trees' own words.
  const given: Transcript = timesFile
    ? readTranscript(await readText(timesFile), { file: timesFile })
    : { stretches: sentences.map(({ tokens }) => ({ words: tokens.map(({ text }) => ({ word: text })) })) };
  const { transcript, frames, warnings }: Pick<TranscriptWithAudio, 'transcript' | 'frames' | 'warnings'> =
    recording ? await attachAudio(given, recording) : { transcript: given, frames: [], warnings: [] };
  for (const warning of warnings) warn(warning);

  const heard = transcript.stretches.flatMap(({ words }, stretch) =>
    tokenise(words, { english, asIs: !timesFile }).map((token) => ({ ...token, stretch })),
  );
  const matches = matchReordered(sentences, heard);
  const [total, matched] = [matches.flat().length, matches.flat().filter(Boolean).length];
  if (matched < MIN_MATCHED_SHARE * total)
    throw new InputError(`most of its words are not those of ${file}`, { file: timesFile });
  if (matched < total)
    warn(`${timesFile}: lacks ${total - matched} of the ${total} words of ${file}, which have no times`);

  return sentences.map((sentence, index) => {
    const tokens = withTimesOf(sentence.tokens, matches[index]);
    const stretch = matches[index].find(Boolean)?.stretch;
    if (stretch === undefined) return sentence;
    return {
      ...sentence,
      speaker: transcript.stretches[stretch].speaker ?? null,
      tokens,
      ...framesAround(tokens, frames[stretch]),
    };
  });
}
