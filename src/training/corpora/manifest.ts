// corpora/NAME.json: where a corpus comes from, its licence and its splits.
import { z } from 'zod';
import { packagePath } from '../../node/package-path.js';
import { readJson } from '../../node/read-json.js';

const manifestSchema = z.strictObject({
  description: z.string(),
  language: z.string(),
  source: z.string(),
  licence: z.string(),
  credit: z.string(),
  splitBy: z.enum(['conversation', 'speaker']),
  /** Names, beginnings of names (`ES2006*`) or ranges (`sw2000..sw3999`). The first split to match has it. */
  splits: z.record(z.string(), z.array(z.string())),
  /** Kept out of every split. */
  leftOut: z.array(z.string()).default([]),
});

export type Manifest = z.infer<typeof manifestSchema>;

export function readManifest(name: string): Promise<Manifest> {
  return readJson(packagePath(`corpora/${name}.json`), manifestSchema);
}

/** The split of a conversation or speaker; undefined if it has none. */
export function splitOf(
  { splits, leftOut }: Pick<Manifest, 'splits' | 'leftOut'>,
  name: string,
): string | undefined {
  const matches = (pattern: string): boolean => {
    const [first, last = first] = pattern.split('..');
    return pattern.endsWith('*') ? name.startsWith(pattern.slice(0, -1)) : first <= name && name <= last;
  };
  return leftOut.some(matches) ? undefined : Object.keys(splits).find((split) => splits[split].some(matches));
}
