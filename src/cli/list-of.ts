import { InvalidArgumentError } from 'commander';

/** Reads an option's choices, given with commas between them or one at a time. */
export function listOf<Choice extends string>(choices: readonly Choice[]) {
  return (list: string, earlier: Choice[] = []): Choice[] => {
    const chosen = list.split(',').map((name) => name.trim()) as Choice[];
    if (chosen.every((name) => choices.includes(name))) return [...earlier, ...chosen];
    throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
  };
}
