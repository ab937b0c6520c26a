export const JSON_FORMATS = [
  'deepgram',
  'aws',
  'ibm',
  'speechmatics',
  'google',
  'azure',
  'rev',
  'bbc-kaldi',
  'vosk',
  'assemblyai',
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
  'textgrid',
  'srt',
  'vtt',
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
  /** The TextGrid tier that holds the words, by name or number from 1; or one a speaker, with commas between. */
  readonly tier?: string;
  /** Replaces the language that the file declares. */
  readonly assumeLanguage?: string;
}
