import { InputError } from '../input-error.js';
import { editListings } from './edit-listings.js';
import { readChat } from './formats/chat.js';
import { readCtm } from './formats/ctm.js';
import { readElan } from './formats/elan.js';
import { readNative } from './formats/jsonl.js';
import { readStm } from './formats/stm.js';
import { readSubtitles } from './formats/subtitles.js';
import { readTable } from './formats/table.js';
import { readTextGrid } from './formats/textgrid.js';
import { countLineEnds, parseJsonValues } from './json.js';
import { MAX_DOCUMENT_LINES, MAX_DOCUMENT_MEGABYTES, checkSize } from './limits.js';
import { isLineFormat, joinParts, LineReader } from './lines.js';
import { locate, type Reading } from './listing.js';
import { declaredOrAssumed, type InputFormat, type ReaderOptions } from './read-options.js';
import { readRecogniserJson } from './recognisers/read.js';
import { recogniseFormat } from './recognise.js';
import type { Source, Stretch, Transcript } from './transcript.js';

type Reader = (text: string, options: ReaderOptions) => Reading;

const readers: Partial<Record<InputFormat | 'json', Reader>> = {
  ctm: readCtm,
  stm: readStm,
  textgrid: readTextGrid,
  elan: readElan,
  chat: readChat,
  srt: readSubtitles,
  vtt: readSubtitles,
  sbv: readSubtitles,
  csv: readTable,
  tsv: readTable,
  jsonl: (text, { file }) => readNative(text, parseJsonValues(text, file), file),
};

/** Reads a transcript in any of the formats, which it recognises from the content. */
export function readTranscript(text: string, options: ReaderOptions = {}): Transcript {
  const format = options.from ?? recogniseFormat(text, options);
  if (!isLineFormat(format)) return readDocument(text, format, options);
  const reader = new LineReader(format, options);
  return { format, ...joinParts([...reader.push(text), ...reader.end()]) };
}

/** For the formats that are read whole. */
export function readDocument(text: string, format: InputFormat | 'json', options: ReaderOptions): Transcript {
  const { file, tier, column, locates = true } = options;
  checkSize(text, MAX_DOCUMENT_MEGABYTES, { file });
  if (format in readers && countLineEnds(text) > MAX_DOCUMENT_LINES)
    throw new InputError(`over the limit of ${MAX_DOCUMENT_LINES.toLocaleString('en')} lines; split it up`, {
      file,
    });
  const mark = byteOrderMarkOf(text);
  const { layout, language, stretches, ...reading } = read(text.slice(mark.length), format, {
    ...options,
    locates,
  });
  return {
    format,
    ...reading,
    ...declaredOrAssumed(language, options),
    // Without offsets the anchors stay on the words, which saves copying them.
    stretches: locates ? locate(stretches, layout(), mark.length) : stretches,
    ...(locates && { source: { text, tier, column } }),
  };
}

/** The document with its words replaced by `texts`, which has one for each word: `''` removes it. */
export function editDocument(
  { text, ...options }: Source,
  format: InputFormat,
  texts: readonly string[],
): string {
  const mark = byteOrderMarkOf(text);
  const document = text.slice(mark.length);
  const { stretches, layout } = read(document, format, { ...options, locates: true });
  return mark + editListings(document, stretches, layout(), texts);
}

const byteOrderMarkOf = (text: string): string => (text[0] === '\uFEFF' ? text[0] : '');

function read(text: string, format: InputFormat | 'json', options: ReaderOptions): Reading {
  const from = format === 'json' ? undefined : format;
  const reading = (readers[format] ?? readRecogniserJson)(text, { ...options, from });
  const stretches = reading.stretches.filter(({ words, text }) => words.length > 0 || text !== undefined);
  return { ...reading, stretches: nameChannels(stretches) };
}

/** Each of several channels has its own speakers, whether the file names none or numbers them all from 0. */
function nameChannels(stretches: readonly Stretch[]): readonly Stretch[] {
  if (stretches.every(({ channel }) => channel === stretches[0].channel)) return stretches;
  const channelOf = new Map(stretches.map(({ speaker, channel }) => [speaker, channel]));
  const namesClash = stretches.some(({ speaker, channel }) => channelOf.get(speaker) !== channel);
  if (!namesClash) return stretches;
  return stretches.map((stretch) => {
    const { channel, speaker } = stretch;
    if (channel === undefined) return stretch;
    return { ...stretch, speaker: speaker == null ? `ch${channel}` : `ch${channel}-${speaker}` };
  });
}
