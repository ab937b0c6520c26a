import memoize from 'lodash-es/memoize.js';
import type { Writer } from './writer.js';

interface Format {
  /** Undefined where it is the input's own. */
  readonly extension: string | undefined;
  /** Whether the outputs of several inputs can follow each other in one file. */
  readonly joins: boolean;
  readonly load: () => Promise<{ writer: Writer }>;
}

export const OUTPUT_FORMATS = {
  pretty: { extension: '.txt', joins: true, load: () => import('./formats/pretty.js') },
  tree: { extension: '.mrg', joins: true, load: () => import('./formats/tree.js') },
  linear: { extension: '.linear', joins: true, load: () => import('./formats/linear.js') },
  jsonl: { extension: '.jsonl', joins: true, load: () => import('./formats/jsonl.js') },
  json: { extension: '.json', joins: false, load: () => import('./formats/json.js') },
  tsv: { extension: '.tsv', joins: true, load: () => import('./formats/tsv.js') },
  textgrid: { extension: '.TextGrid', joins: false, load: () => import('./formats/textgrid.js') },
  elan: { extension: '.eaf', joins: false, load: () => import('./formats/elan.js') },
  svg: { extension: '.svg', joins: false, load: () => import('./formats/svg.js') },
  'prosody-svg': { extension: '.svg', joins: false, load: () => import('./formats/prosody-svg.js') },
  attention: { extension: '.svg', joins: false, load: () => import('./formats/attention.js') },
  text: { extension: '.txt', joins: true, load: () => import('./formats/text.js') },
  srt: { extension: '.srt', joins: false, load: () => import('./formats/srt.js') },
  vtt: { extension: '.vtt', joins: false, load: () => import('./formats/vtt.js') },
  same: { extension: undefined, joins: false, load: () => import('./formats/same.js') },
  cuts: { extension: '.csv', joins: false, load: () => import('./formats/cuts.js') },
} satisfies Record<string, Format>;

export type OutputFormat = keyof typeof OUTPUT_FORMATS;

export const PARSE_FORMATS = [
  'pretty',
  'tree',
  'linear',
  'jsonl',
  'json',
  'tsv',
  'textgrid',
  'elan',
  'svg',
  'attention',
] as const;
export const CLEAN_FORMATS = ['text', 'same', 'jsonl', 'json', 'srt', 'vtt', 'cuts'] as const;

export const mayEditDocument = (format: OutputFormat): boolean => ['same', 'srt', 'vtt'].includes(format);

/** Whether a format shows the words' offsets or edits the document, which makes reading a little slower. */
export const needsOffsets = (format: OutputFormat): boolean =>
  format === 'jsonl' || format === 'json' || mayEditDocument(format);

/** Remembered, because even a repeated import costs as much as parsing a word or two. */
export const loadWriter = memoize(
  async (format: OutputFormat): Promise<Writer> => (await OUTPUT_FORMATS[format].load()).writer,
);
