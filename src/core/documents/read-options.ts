import type { Transcript } from './transcript.js';

export const JSON_FORMATS = [
  'deepgram',
  'aws',
  'aws-call-analytics',
  'ibm',
  'speechmatics',
  'google',
  'azure',
  'rev',
  'bbc-kaldi',
  'vosk',
  'sherpa-onnx',
  'nemo',
  'elevenlabs',
  'assemblyai',
  'youtube',
  'transformers',
  'whisper-cpp',
  'openai',
  'whisper',
  'whisperx',
  'whisper-timestamped',
] as const;
export type JsonFormatName = (typeof JSON_FORMATS)[number];

export const INPUT_FORMATS = [
  'jsonl',
  'text',
  'ctm',
  'stm',
  'elan',
  'chat',
  'textgrid',
  'srt',
  'vtt',
  'sbv',
  'csv',
  'tsv',
  ...JSON_FORMATS,
] as const;
export type InputFormat = (typeof INPUT_FORMATS)[number];

export interface ReadOptions {
  /** What messages call the input. */
  readonly file?: string;
  /** The format, where the content should not decide it. */
  readonly from?: InputFormat;
  /** The TextGrid or ELAN tier that holds the words, by name or number from 1; or one a speaker, with commas between. */
  readonly tier?: string;
  /** The column of a table that holds the speech, by name or number from 1. */
  readonly column?: string;
  /** The encoding of a file that is not Unicode, such as `windows-1252`. */
  readonly encoding?: string;
  /** The language of the speech, whatever the file declares and whatever the text looks like. */
  readonly assumeLanguage?: string;
}

export interface ReaderOptions extends ReadOptions {
  /** Whether words get their offsets, and the transcript its source. The default is true; false is quicker. */
  readonly locates?: boolean;
}

export function declaredOrAssumed(
  language: string | undefined,
  { assumeLanguage }: ReadOptions,
): Pick<Transcript, 'language' | 'isLanguageAssumed'> {
  return assumeLanguage === undefined ? { language } : { language: assumeLanguage, isLanguageAssumed: true };
}
