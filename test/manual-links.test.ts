import { expect, test } from '@jest/globals';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MANUAL_PAGES, proseOf } from './support/manual.js';

const cards = readdirSync('models')
  .map((name) => `models/${name}/README.md`)
  .filter((card) => existsSync(card));

/** The relative targets of a page's links and images. */
function linksOf(page: string): string[] {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\(([^)\s]+)[^)]*\)/g)]
    .map(([, target]) => target)
    .filter((target) => !/^[a-z]+:/.test(target));
}

/** The anchors that GitHub gives a page's headings. It numbers the repeats of a heading from 1. */
function anchorsOf(page: string): string[] {
  const slugs = [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/\]\([^)]*\)/g, '')
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, index) => {
    const repeats = slugs.slice(0, index).filter((earlier) => earlier === slug).length;
    return repeats === 0 ? slug : `${slug}-${repeats}`;
  });
}

function resolves(page: string, link: string): boolean {
  const [path, anchor] = link.split('#').map(decodeURIComponent);
  const target = path === '' ? page : join(dirname(page), path);
  if (!existsSync(target)) return false;
  return anchor === undefined || !target.endsWith('.md') || anchorsOf(target).includes(anchor);
}

test.each([...MANUAL_PAGES, 'CHANGELOG.md', ...cards])('every link in %s leads somewhere', (page) => {
  expect(linksOf(page).filter((link) => !resolves(page, link))).toEqual([]);
});

test('the README links to every page of the manual', () => {
  const linked = ['README.md', ...linksOf('README.md').map((link) => link.split('#')[0])];
  expect(MANUAL_PAGES.filter((page) => !linked.includes(page))).toEqual([]);
});
