import { expect, test } from '@jest/globals';
import type { JsonFormatName } from '../../../../src/core/documents/read-options.js';
import { outline, read } from '../../../support/transcripts.js';

export const word = (word: string, start: number, end: number, more = {}) => ({ word, start, end, ...more });
export const text = (text: string, start: number, end: number, more = {}) => ({ text, start, end, ...more });
export const lines = (...values: object[]) => values.map((value) => JSON.stringify(value)).join('\n');

type Case = [format: JsonFormatName, about: string, content: object | string, expected: string[]];

/** Each response is recognised, and reads the same when its format is named and when Windows has saved it. */
export function testResponses(cases: Case[]) {
  test.each(cases)('%s: %s', (format, _, content, expected) => {
    expect(read(content).format).toBe(format);
    expect(outline(content)).toEqual(expected);
    expect(outline(content, { from: format })).toEqual(expected);
    if (typeof content === 'string') return;
    expect(outline(`\uFEFF${JSON.stringify(content, null, 2).replaceAll('\n', '\r\n')}`)).toEqual(expected);
  });
}
