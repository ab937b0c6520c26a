// Choosing among the tiers of a TextGrid or an ELAN file.
import { InputError } from '../../input-error.js';

export interface NamedTier {
  readonly name: string;
  /** Its position among all the file's tiers, from 1. */
  readonly number: number;
}

/** The tiers that `--tier` names. `kind` is what messages call them. */
export function namedTiers<Tier extends NamedTier>(
  tiers: readonly Tier[],
  choice: string,
  kind: string,
  file?: string,
): Tier[] {
  const names = tiers.some(({ name }) => name === choice)
    ? [choice]
    : choice.split(',').map((name) => name.trim());
  const chosen = names.map((wanted) => {
    const [matches = []] = [
      tiers.filter(({ name }) => name === wanted),
      tiers.filter(
        ({ name, number }) => name.toLowerCase() === wanted.toLowerCase() || String(number) === wanted,
      ),
    ].filter((found) => found.length > 0);
    if (matches.length === 1) return matches[0];
    const problem = matches.length === 0 ? `no ${kind} is` : `${matches.length} tiers are`;
    throw new InputError(`${problem} called ${JSON.stringify(wanted)}; ${howToChoose(tiers)}`, { file });
  });
  return [...new Set(chosen)];
}

export function howToChoose(tiers: readonly NamedTier[]): string {
  const list = tiers.map(({ name, number }) => `${number} ${JSON.stringify(name)}`);
  return `choose by name or number with --tier: ${list.join(', ')}`;
}
