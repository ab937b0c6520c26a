// Finds the fluent sentences that look disfluent, so that they can be shown more often than the rest.
import type { Example } from '../corpora/example.js';

const LONGEST = 32;
const CUE_WORDS = /^(no|sorry|actually|wait|rather|mean|meant|scratch|excuse|instead|correction|pardon)$/;

export function isFluent({ labels: { reparandum } }: Example): boolean {
  return reparandum?.every((value) => value < 0.3) ?? false;
}

/** Whether it holds a doubled word, a repeated pair, a word that comes again after a comma, or a cue word in its plain sense. */
export function looksDisfluent(example: Example): boolean {
  const { tokens } = example;
  if (!isFluent(example) || tokens.length > LONGEST || tokens.length < 2) return false;
  const textAt = (position: number): string | undefined => tokens[position]?.text;
  return tokens.some(({ text }, position) => {
    if (position > 0 && CUE_WORDS.test(text) && (text !== 'no' || tokens[position - 1].punctuation === ','))
      return true;
    if (/^(you know|make that)$/.test(`${text} ${textAt(position + 1)}`))
      return (example.labels.marker?.[position] ?? 0) < 0.5;
    const repeatsAt = (distance: number): boolean =>
      text === textAt(position + distance) &&
      (distance === 1 ||
        textAt(position + 1) === textAt(position + distance + 1) ||
        (distance <= 4 && tokens[position + distance - 1].punctuation === ','));
    return [1, 2, 3, 4, 5].some(repeatsAt);
  });
}
