// Reads the manual's Markdown, for the tests of its commands and links.
import { readdirSync, readFileSync } from 'node:fs';

const FENCED = /^```(\w*)\n(.*?)^```$/gms;

export const MANUAL_PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

/** The content of each `sh` block of a page, in order. */
export const shellBlocksOf = (page: string): string[] =>
  [...readFileSync(page, 'utf8').matchAll(FENCED)]
    .filter(([, language]) => language === 'sh')
    .map(([, , block]) => block);

/** A page without its fenced blocks, in which nothing is a heading or a link. */
export const proseOf = (page: string): string => readFileSync(page, 'utf8').replace(FENCED, '');
