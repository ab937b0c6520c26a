import { InputError } from '../input-error.js';
import { readCtm } from './formats/ctm.js';
import { readSubtitles } from './formats/subtitles.js';
import { readTable } from './formats/table.js';
import { readTextGrid } from './formats/textgrid.js';
import { countLineEnds } from './json.js';
import { MAX_DOCUMENT_LINES, MAX_DOCUMENT_MEGABYTES, checkSize } from './limits.js';
import { isLineFormat, type LineFormat, LineReader } from './lines.js';
import type { InputFormat, ReadOptions } from './read-options.js';
import { readRecogniserJson } from './recognisers/read.js';
import { recogniseFormat } from './recognise.js';
import type { Stretch, Transcript } from './transcript.js';

type Reader = (text: string, options: ReadOptions) => Transcript;

const readers: Partial<Record<InputFormat | 'json', Reader>> = {
  ctm: readCtm,
  textgrid: readTextGrid,
  srt: readSubtitles,
  vtt: readSubtitles,
  csv: readTable,
  tsv: readTable,
};

/** Reads a transcript in any of the formats, which it recognises from the content. */
export function readTranscript(content: string, options: ReadOptions = {}): Transcript {
  const text = content.replace(/^\uFEFF/, '');
  const format = options.from ?? recogniseFormat(text, options.file);
  return isLineFormat(format) ? readLines(text, format, options) : readDocument(text, format, options);
}

/** For the formats that are read whole. */
export function readDocument(text: string, format: InputFormat | 'json', options: ReadOptions): Transcript {
  checkSize(text, MAX_DOCUMENT_MEGABYTES, { file: options.file });
  if (format in readers && countLineEnds(text) > MAX_DOCUMENT_LINES) {
    throw new InputError(`over the limit of ${MAX_DOCUMENT_LINES.toLocaleString('en')} lines; split it up`, {
      file: options.file,
    });
  }
  const transcript = (readers[format] ?? readRecogniserJson)(text, options);
  return {
    format: transcript.format ?? format,
    language: options.assumeLanguage ?? transcript.language,
    stretches: nameChannels(transcript.stretches.filter(({ words }) => words.length > 0)),
  };
}

function readLines(text: string, format: LineFormat, options: ReadOptions): Transcript {
  const reader = new LineReader(format, options);
  const parts = [...reader.push(text), ...reader.end()];
  const language = parts.find((part) => part.language)?.language;
  return { format, language, stretches: parts.flatMap((part) => part.stretches) };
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
