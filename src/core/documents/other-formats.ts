// Structured text that is not read. Taken for prose, it would be cleaned of whatever looks like a repeat.
import { InputError } from '../input-error.js';

const EXPORT = 'export it as text, subtitles or a table';

/** Each pattern is tried on the first lines with content. */
const OTHER_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/^ooBinaryFile/, 'a binary Praat file; save it as text'],
  [/^\s*"Praat chronological TextGrid/, 'a chronological TextGrid; in Praat, choose "Save as text file"'],
  [/^%PDF-/, `a PDF document; ${EXPORT}`],
  [/\0/, 'binary data, or UTF-16 with no byte-order mark; for that, give --encoding utf-16le'],
  [/^\s*<[^]*?<svg[\s>]|^\s*<svg[\s>]/, 'an SVG drawing, and no transcript'],
  [/^\s*(<[^]*?)?<tt[\s>:]/, 'TTML subtitles are not read; convert them to SRT or WebVTT'],
  [/^\s*(<!doctype html|(<[^]*?)?<(html|body)[\s>])/i, `HTML is not read; ${EXPORT}`],
  [
    /^\s*(<\?xml|<!doctype|<!--|<[\w:-]+\s+[\w:-]+=["']|<([\w:-]+)>(\s*<|[^]*<\/\2>\s*$))/i,
    `XML other than ELAN's is not read; ${EXPORT}`,
  ],
  [/^\s*\{\\rtf/, 'RTF is not read; save it as .docx or text'],
  [/^\s*\[Script Info\]/i, 'ASS and SSA subtitles are not read; convert them to SRT or WebVTT'],
  [/^\s*Scenarist_SCC/, 'SCC captions are not read; convert them to SRT or WebVTT'],
  [/^\s*\{\d+\}\{\d+\}/, 'MicroDVD subtitles are not read; convert them to SRT or WebVTT'],
  [
    /^# (sent_id|global\.columns) ?=|^1(\t[^\t\n]+){5}\t(\d+|_)(\t[^\t\n]+){3}$/m,
    'CoNLL-U is not read as a transcript; give the text of its sentences',
  ],
  [/^(SPEAKER|SPKR-INFO|LEXEME)\s+\S+\s+\d+\s.*<NA>/m, 'RTTM is not read; give the words as CTM or STM'],
  [
    /^\s*\((TOP|ROOT|S\w*)?\s*\([A-Z][A-Z$\d=-]*\s+[^]*\([A-Z$]+ [^\s()]+\)\s*\)/,
    'bracketed trees, and no transcript; score and search read those',
  ],
  [/^data: ?\{\s*"/m, 'server-sent events; keep only the JSON after each "data:"'],
  [/^#!\//, 'a script, and no transcript'],
];

export function checkIsTranscript(head: readonly string[], file?: string): void {
  const text = head
    .join('\n')
    .slice(0, 4000)
    .replace(/^\uFEFF/, '');
  const cause = OTHER_FORMATS.find(([pattern]) => pattern.test(text))?.[1];
  if (cause) throw new InputError(cause, { file });
}
