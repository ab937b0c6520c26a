import { InputError, type Where } from '../input-error.js';

/** For the formats that are read whole. Some fifty hours of word-timed JSON fit. */
export const MAX_DOCUMENT_MEGABYTES = 100;
/** For those that are not JSON, whose lines can be short. */
export const MAX_DOCUMENT_LINES = 2_000_000;
/** For JSON Lines and plain text, which stream and may have any number of lines. */
export const MAX_LINE_MEGABYTES = { jsonl: 32, text: 8 };
export const MAX_JSON_OBJECTS = 2_000_000;
export const MAX_JSON_DEPTH = 64;

export function checkSize(text: string, maxMegabytes: number, where: Where): void {
  if (text.length > maxMegabytes * 2 ** 20) {
    throw new InputError(`over the size limit of ${maxMegabytes} MB; split it up`, where);
  }
}
