// The library's messages name options of the command. On the page, each becomes a control.
import camelCase from 'lodash-es/camelCase.js';
import type { ReadOptions } from '../index.js';

export interface Remedy {
  readonly option: keyof ReadOptions;
  readonly label: string;
  /** With `isTyped`, what the field starts with. */
  readonly value: string;
  readonly isTyped: boolean;
}

export interface Notice {
  readonly text: string;
  readonly isFailure: boolean;
  /** A way to read the file again. */
  readonly remedy?: Remedy;
}

const FIELDS: Readonly<Record<string, string>> = { tier: 'Tier', column: 'Column', encoding: 'Encoding' };

function remedyIn(message: string): Remedy | undefined {
  const [, flag, value = ''] =
    /--(tier|column|encoding|assume-language|from)\b(?: ([\w-]+))?/.exec(message) ?? [];
  if (!flag) return undefined;
  const option = camelCase(flag) as keyof ReadOptions;
  if (flag in FIELDS)
    return { option, label: FIELDS[flag], value: flag === 'encoding' ? value : '', isTyped: true };
  const name = flag === 'from' ? value : new Intl.DisplayNames('en', { type: 'language' }).of(value);
  return { option, label: `Read it as ${name}`, value, isTyped: false };
}

export function noticeOf(message: string, isFailure = false): Notice {
  const text = message
    .replace(/ with --(tier|column)\b/, '')
    .replace(/give --audio/, 'add the recording and align it')
    .replace(/[;,] (?:[^;,]*, )?[^;,]*--(encoding|assume-language|from) .*$/, '');
  return { text, isFailure, remedy: remedyIn(message) };
}
