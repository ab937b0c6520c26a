/** An estimate from English spelling: runs of vowels, less silent endings, and one and a half for each digit. */
export function countSyllables(word: string): number {
  const spelling = word
    .toLowerCase()
    .replace(/(?<=[aeiouy][^aeiouy]+)((?<![^aeiouyl]l)e|(?<![td])ed|(?<![scgxzh])es)\b/g, '');
  return Math.max(
    1,
    (spelling.match(/[aeiouy]+/g)?.length ?? 0) + Math.floor(1.5 * word.replace(/\D/g, '').length),
  );
}
