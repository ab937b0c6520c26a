// CHAT's %mor and %gra tiers have an entry for each word of the main tier, and tools refuse a file in which they do not.
import { type Excerpt, removeFromList, type Splice } from '../excerpt.js';

const entriesOf = ({ text, from }: Excerpt): Excerpt[] =>
  Array.from(text.matchAll(/\S+/g), ({ 0: entry, index }) => ({
    text: entry,
    from: from + index,
    to: from + index + entry.length,
  }));

/** `goes` says, for each word and mark that is analysed, whether it is removed. */
export function withoutAnalyses(tiers: ReadonlyMap<string, Excerpt>, goes: readonly boolean[]): Splice[] {
  if (!goes.includes(true)) return [];
  return ['', 'x'].flatMap((prefix) => {
    const [mor, gra] = ['mor', 'gra'].map((name) => tiers.get(prefix + name));
    const entries = mor ? entriesOf(mor) : [];
    // Some files give the terminator no entry. Any other difference means that the tier did not match before.
    if (!mor || ![0, 1].includes(goes.length - entries.length)) return [];
    const removals = removeFromList(entries, (_, position) => goes[position]);
    // A clitic has a relation of its own.
    const relationGoes = entries.flatMap(({ text }, position) =>
      text.split(/[~$]/).map(() => goes[position]),
    );
    return gra ? [...removals, ...withoutRelations(entriesOf(gra), relationGoes)] : removals;
  });
}

/** Each relation is `number|head|label`. The rest are numbered afresh, and hang from the nearest head that stays. */
function withoutRelations(entries: readonly Excerpt[], goes: readonly boolean[]): Splice[] {
  if (entries.length !== goes.length) return [];
  const relations = entries.map(({ text }) => text.split('|'));
  let count = 0;
  const numbers = goes.map((isRemoved) => (isRemoved ? 0 : ++count));
  const renumbered = entries.flatMap(({ from, to }, position) => {
    if (goes[position]) return [];
    let head = Number(relations[position][1]);
    for (let steps = 0; goes[head - 1] && steps < goes.length; steps++) head = Number(relations[head - 1][1]);
    return {
      from,
      to,
      text: [numbers[position], numbers[head - 1] ?? 0, ...relations[position].slice(2)].join('|'),
    };
  });
  return [...removeFromList(entries, (_, position) => goes[position]), ...renumbered];
}
