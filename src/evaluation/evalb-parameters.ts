// EVALB's parameter files, such as COLLINS.prm.
import memoize from 'lodash-es/memoize.js';
import { InputError } from '../core/input-error.js';
import { isLeaf, leavesOf, ROOT_LABEL, type Leaf, type Tree } from '../core/tree/tree.js';
import { disputedQuotes } from './evalb-quotes.js';
import type { ScoringRecipe } from './recipe.js';

const VALUE_PATTERNS = new Map([
  ['DEBUG', { pattern: /^\d+$/, expected: 'a number' }],
  ['MAX_ERROR', { pattern: /^\d+$/, expected: 'a number' }],
  ['CUTOFF_LEN', { pattern: /^\d+$/, expected: 'a number' }],
  ['LABELED', { pattern: /^[01]$/, expected: '0 or 1' }],
  ['DELETE_LABEL', { pattern: /^\S+$/, expected: 'one label' }],
  ['DELETE_LABEL_FOR_LENGTH', { pattern: /^\S+$/, expected: 'one label' }],
  ['QUOTE_LABEL', { pattern: /^\S+$/, expected: 'one label' }],
  ['EQ_LABEL', { pattern: /^\S+ \S+$/, expected: 'two labels' }],
  ['EQ_WORD', { pattern: /^\S+ \S+$/, expected: 'two words' }],
]);

function readSettings(text: string, file: string): (key: string) => string[] {
  const settings = text.split(/\r\n?|\n/).flatMap((line, index) => {
    const [written, ...values] = line.trim().split(/\s+/);
    if (written === '' || written.startsWith('#')) return [];
    const [key, value] = [written.toUpperCase(), values.join(' ')];
    const where = { file, place: `line ${index + 1}` };
    const rule = VALUE_PATTERNS.get(key);
    if (!rule)
      throw new InputError(`${JSON.stringify(written.slice(0, 30))} is not an EVALB parameter`, where);
    if (!rule.pattern.test(value)) throw new InputError(`${key} takes ${rule.expected}`, where);
    return [{ key, value }];
  });
  if (settings.length === 0) throw new InputError('there are no EVALB parameters in it', { file });
  return (wanted) => settings.filter(({ key }) => key === wanted).map(({ value }) => value);
}

/** Gives every member of a group of equals the same key. */
function keyOfEquals(equalPairs: readonly string[]): (text: string) => string {
  const keys = new Map<string, string>();
  const keyOf = (text: string): string => keys.get(text) ?? text;
  for (const pair of equalPairs) {
    const [kept, replaced] = pair.split(' ').map(keyOf);
    for (const [text, key] of keys) if (key === replaced) keys.set(text, kept);
    keys.set(replaced, kept);
  }
  return keyOf;
}

/** Not transitive: with A equal to B and B to C, EVALB still tells A from C. */
function equality(equalPairs: readonly string[]): (a: string, b: string) => boolean {
  const pairs = new Set(equalPairs.flatMap((pair) => [pair, pair.split(' ').reverse().join(' ')]));
  return (a, b) => a === b || pairs.has(`${a} ${b}`);
}

/** As in EVALB, trees are taken as written: case matters, and the root counts unless its label is deleted. */
export function readEvalbParameters(text: string, file: string): ScoringRecipe {
  const valuesOf = readSettings(text, file);
  const deleted = new Set(valuesOf('DELETE_LABEL'));
  const uncounted = new Set(valuesOf('DELETE_LABEL_FOR_LENGTH'));
  const quoteTags = new Set(valuesOf('QUOTE_LABEL'));
  const sameLabel = equality(valuesOf('EQ_LABEL'));
  const isDeletedPhrase = memoize((label: string) => [...deleted].some((other) => sameLabel(label, other)));
  const kept = (tree: Tree, spared?: ReadonlySet<Leaf>): Tree[] => {
    if (isLeaf(tree)) return deleted.has(tree.tag) && !spared?.has(tree) ? [] : [tree];
    const children = tree.children.flatMap((child) => kept(child, spared));
    const label = tree.label.replace(/[-=].*/, '');
    return children.length === 0 || isDeletedPhrase(label) ? children : [{ label, children }];
  };
  return {
    name: file,
    prepare: (tree, spared) => ({ label: ROOT_LABEL, children: kept(tree, spared) }),
    ...(quoteTags.size > 0 && {
      sparedLeaves: (gold, predicted) => disputedQuotes([gold, predicted], quoteTags, deleted),
    }),
    labelKey: keyOfEquals(valuesOf('EQ_LABEL')),
    sameLabel,
    sameWord: equality(valuesOf('EQ_WORD')),
    // EVALB goes on after one error more than it is told to.
    maxMismatches: Number(valuesOf('MAX_ERROR').at(-1) ?? 10) + 1,
    labelled: valuesOf('LABELED').at(-1) !== '0',
    lengthOf: (tree) => leavesOf(tree).filter(({ tag }) => !uncounted.has(tag)).length,
    cutoffLength: Number(valuesOf('CUTOFF_LEN').at(-1) ?? 40),
  };
}
