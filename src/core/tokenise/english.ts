// What is particular to English in cutting words into leaves. Everything here is in lower case.

/** Run-together words: their treebank leaves, then the words that Switchboard writes for those. */
export const RUN_TOGETHER = new Map<string, readonly (readonly [leaf: string, reading: string])[]>(
  Object.entries({
    gonna: 'gon:going na:to',
    wanna: 'wan:want na:to',
    gotta: 'got:got ta:to',
    oughta: 'ough:ought ta:to',
    hafta: 'haf:have ta:to',
    outta: 'out:out ta:of',
    kinda: 'kind:kind a:of',
    sorta: 'sort:sort a:of',
    lotta: 'lot:lot ta:of',
    woulda: 'would:would a:have',
    coulda: 'could:could a:have',
    shoulda: 'should:should a:have',
    lemme: 'lem:let me:me',
    gimme: 'gim:give me:me',
    dunno: "du:do n:n't no:know",
    cannot: 'can:can not:not',
    "c'mon": "c'm:come on:on",
    "y'know": "y':you know:know",
  }).map(([word, parts]) => [word, parts.split(' ').map((part) => part.split(':') as [string, string])]),
);

/** Transcribers and recognisers spell the same sounds in many ways; the model learns one of them. */
const READINGS: readonly (readonly [RegExp, string])[] = [
  [/^(u+h+|er|errr+|%hesitation)$/, 'uh'],
  [/^(u+h*m+|e[rh]m+)$/, 'um'],
  [/^mmm+$/, 'mm'],
  [/^hm+$/, 'hmm'],
  [/^(m+-?h+u?m+|u[hm]-?hu?m+|uhhuh)$/, 'uh-huh'],
  [/^(ok|o\.k\.?)$/, 'okay'],
  [/^('cause|cuz|'?cos|coz)$/, 'because'],
  [/^'em$/, 'them'],
  [/^'till?$/, 'until'],
  [/^%$/, 'percent'],
  [/^&$/, 'and'],
  [/^(.{2,}in)'$/, '$1g'],
];

export function usualSpelling(leaf: string): string {
  const found = READINGS.find(([pattern]) => pattern.test(leaf));
  return found ? leaf.replace(...found) : leaf;
}

export const CLITIC = /(?<=[\p{L}\p{N}.])(n't|'(s|re|ve|m|ll|d))$/u;

/** Whether a leaf leans on the one before it, as `'s` and `n't` do. */
export const isClitic = (leaf: string | undefined): boolean =>
  /^(n't|'(s|re|ve|m|ll|d)?)-?$/.test(leaf ?? '');

/** Words that begin with an apostrophe, which is then no opening quote. */
export const ELIDED = /^'(s|re|ve|m|ll|d|em|n|cause|cos|till?|bout|ud|\d\ds?)(?![\p{L}\p{N}])/u;

/** The full stop belongs to these, and says nothing of the sentence. */
export const ABBREVIATION = /^(mrs?|ms|dr|prof|st|jr|sr|vs|mt|esq|(\p{L}{1,2}\.)+\p{L})$/u;

const FUNCTION_WORDS = new Set(
  'i a an the it we you he she they and but that to of in is if my was what when where why how who this'.split(
    ' ',
  ),
);

/**
 * Whether hyphenated parts are attempts at the last (`b-b-but`, `st-store`) and not a compound. One attempt is not
 * enough where it could be a letter or a prefix (`d-dimer`, `re-read`), unless no compound ends in that word.
 */
export function isStutter(parts: readonly string[]): boolean {
  const [target] = parts[parts.length - 1].split("'");
  const attempts = parts.slice(0, -1);
  if (!/^\p{L}+$/u.test(target) || !attempts.every((attempt) => target.startsWith(attempt))) return false;
  if (FUNCTION_WORDS.has(target)) return true;
  return attempts[0] !== target && (attempts.length > 1 || /^[^aeiouy]{2,3}$/.test(attempts[0]));
}
