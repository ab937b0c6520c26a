// How long each word usually takes. As in Tran et al. 2018, a rare word takes the sum of its phones' means.
import type { Example } from './corpora/example.js';

const RELIABLE_COUNT = 15;
const FITTING_ROUNDS = 30;
const TYPICAL_LETTER_SECONDS = 0.065;

interface Tally {
  count: number;
  seconds: number;
}

function tally(tallies: Map<string, Tally>, key: string, seconds: number, count = 1): void {
  const sums = tallies.get(key) ?? { count: 0, seconds: 0 };
  sums.count += count;
  sums.seconds += seconds;
  tallies.set(key, sums);
}

/** No phone is timed, so each word's duration is shared among its phones by their current means, over and over. */
export function fitPhoneSeconds(
  words: readonly { phones: readonly string[]; seconds: number }[],
): Map<string, number> {
  let means = new Map<string, number>(
    words.flatMap(({ phones }) => phones.map((phone) => [phone, TYPICAL_LETTER_SECONDS] as const)),
  );
  for (let round = 0; round < FITTING_ROUNDS; round++) {
    const shares = new Map<string, Tally>();
    for (const { phones, seconds } of words) {
      const expected = phones.map((phone) => means.get(phone) as number);
      const stretch = seconds / expected.reduce((sum, each) => sum + each);
      phones.forEach((phone, index) => tally(shares, phone, expected[index] * stretch));
    }
    means = new Map([...shares].map(([phone, { count, seconds }]) => [phone, seconds / count]));
  }
  return means;
}

/** Gives a word's usual duration in milliseconds; for the empty word, that of a letter. */
export async function usualMilliseconds(
  examples: readonly Example[],
  language: string,
): Promise<(word: string) => number> {
  const tallies = new Map<string, Tally>();
  const letters = { count: 1, seconds: TYPICAL_LETTER_SECONDS };
  for (const { tokens } of examples) {
    for (const { text, start, end } of tokens) {
      if (start === null || end === null || end <= start) continue;
      tally(tallies, text, end - start);
      letters.count += text.length;
      letters.seconds += end - start;
    }
  }
  const dictionary: Record<string, string> =
    language === 'en' ? (await import('cmu-pronouncing-dictionary')).dictionary : {};
  const phonesOf = (word: string): string[] =>
    Object.hasOwn(dictionary, word) ? dictionary[word].split(' #')[0].split(' ') : [];
  const phoneSeconds = fitPhoneSeconds(
    [...tallies]
      .map(([word, { count, seconds }]) => ({ phones: phonesOf(word), seconds: seconds / count }))
      .filter(({ phones }) => phones.length > 0),
  );
  const letterSeconds = letters.seconds / letters.count;
  return (word) => {
    const { count = 0, seconds = 0 } = tallies.get(word) ?? {};
    const byPhones = phonesOf(word).reduce(
      (sum, phone) => sum + (phoneSeconds.get(phone) ?? letterSeconds),
      0,
    );
    const usual =
      count >= RELIABLE_COUNT ? seconds / count : byPhones || Math.max(1, word.length) * letterSeconds;
    return Math.max(1, Math.round(1000 * usual));
  };
}
