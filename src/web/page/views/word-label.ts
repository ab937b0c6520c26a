import type { Disfluency } from '../../../core/tokenise/token.js';
import type { RowWord } from '../rows.js';

const KIND_NAMES: Readonly<Record<Disfluency, string>> = {
  reparandum: 'corrected words',
  editingTerm: 'editing term',
  filler: 'filler',
  marker: 'discourse marker',
};

/** What has happened to a word, and why. */
export function describeWord({ removed, suggestion, isDecided }: RowWord): string {
  const outcome = `${removed ? 'removed' : 'kept'}${isDecided ? ' by you' : ''}`;
  if (!suggestion) return outcome;
  if (suggestion.isPartial) return `stutter ${outcome}`;
  return `${outcome}: ${KIND_NAMES[suggestion.kind]}, ${Math.floor(100 * suggestion.probability)}% likely`;
}
