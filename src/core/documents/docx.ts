// The text of a Word document: a line for each paragraph, line break or row of a table.
import type { XmlElement } from '@rgrove/parse-xml';
import { strFromU8, unzipSync } from 'fflate';
import { InputError } from '../input-error.js';
import { isName } from './labels.js';
import { MAX_DOCUMENT_MEGABYTES } from './limits.js';
import { childrenOf, readXml } from './xml.js';

const BODY = /^word\/document\d*\.xml$/;
const CHARACTERS: Partial<Record<string, string>> = {
  'w:tab': '\t',
  'w:br': '\n',
  'w:cr': '\n',
  'w:noBreakHyphen': '-',
};
/** Formatting, tracked deletions, and the second copy of a drawing's text. */
const UNREAD = new Set(['w:pPr', 'w:rPr', 'w:del', 'w:moveFrom', 'mc:Fallback']);

export function readDocx(bytes: Uint8Array, file?: string): string {
  let files: Uint8Array[];
  try {
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      if (BODY.test(name) && originalSize > MAX_DOCUMENT_MEGABYTES * 2 ** 20)
        throw new InputError(`over the size limit of ${MAX_DOCUMENT_MEGABYTES} MB; split it up`, { file });
      return BODY.test(name);
    };
    files = Object.values(unzipSync(bytes, { filter }));
  } catch (error) {
    throw error instanceof InputError ? error : new InputError('a damaged .docx or ZIP file', { file });
  }
  if (files.length === 0) {
    const cause =
      'a ZIP archive, spreadsheet or other office file, and no .docx; unpack it, or export it as text or CSV';
    throw new InputError(cause, { file });
  }
  return textOf(readXml(strFromU8(files[0]), file));
}

function textOf(element: XmlElement): string {
  const { name } = element;
  if (name === 'w:t') return element.text;
  if (UNREAD.has(name)) return '';
  if (name === 'w:tr') return `${rowOf(childrenOf(element, 'w:tc').map((cell) => textOf(cell).trim()))}\n`;
  return CHARACTERS[name] ?? childrenOf(element).map(textOf).join('') + (name === 'w:p' ? '\n' : '');
}

/** Transcripts are often typed in a table, with the speaker's name in the cell before the speech. */
function rowOf(cells: readonly string[]): string {
  const isLabel = (cell: string, position: number): boolean => position < cells.length - 1 && isName(cell);
  const label = cells.findLastIndex(isLabel);
  return cells
    .map((cell, position) => (position === label ? `${cell}:` : cell))
    .filter(Boolean)
    .join(' ');
}
