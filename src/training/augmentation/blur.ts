// Hides and blurs the evidence as recognisers do, so that one model serves whatever a user has.
import { spreadTimes } from '../../core/segment/times.js';
import { randomBelow, type Random } from '../../core/tensor/random.js';
import type { Token } from '../../core/tokenise/token.js';
import { isFilledPause } from '../../core/tokenise/filled-pause.js';
import { plainToken } from '../corpora/tokens.js';

type Blurred = { -readonly [Key in keyof Token]: Token[Key] };
type Blur = (tokens: Blurred[], random: Random) => void;

function mapTimes(tokens: Blurred[], change: (seconds: number) => number | null): void {
  for (const token of tokens) {
    if (token.start === null || token.end === null) continue;
    token.start = change(token.start);
    token.end = change(token.end);
  }
}

const hideTimes: Blur = (tokens) => {
  for (const token of tokens) token.start = token.end = token.otherWordsNext = null;
};

const hideSomeTimes: Blur = (tokens, random) => {
  const share = random() * 0.3;
  hideTimes(
    tokens.filter(() => random() < share),
    random,
  );
};

const jitter: Blur = (tokens, random) => {
  // Three uniform draws have unit variance, and are near enough to normal.
  const deviation = 0.005 + random() * 0.085;
  mapTimes(tokens, (seconds) => seconds + 2 * (random() + random() + random() - 1.5) * deviation);
};

const round: Blur = (tokens) => mapTimes(tokens, (seconds) => Math.round(seconds * 50) / 50);

/** Pauses up to some length go to the word before, to the word after, or half to each. */
const swallowPauses: Blur = (tokens, random) => {
  const shareBefore = [1, 1, 0.5, 0][randomBelow(4, random)];
  const longestSeconds = random() < 0.5 ? Infinity : 0.5 + 2 * random();
  for (let next = 1; next < tokens.length; next++) {
    const [{ end }, { start }] = [tokens[next - 1], tokens[next]];
    if (end === null || start === null || start - end > longestSeconds) continue;
    tokens[next - 1].end = tokens[next].start = end + (start - end) * shareBefore;
  }
};

const spreadOverCues: Blur = (tokens, random) => {
  for (
    let first = 0, size = 1 + randomBelow(14, random);
    first < tokens.length;
    first += size, size = 4 + randomBelow(12, random)
  ) {
    const cue = tokens.slice(first, first + size);
    const [{ start }, { end }] = [cue[0], cue[cue.length - 1]];
    if (start === null || end === null) continue;
    spreadTimes(
      cue.map(({ text }) => ({ word: text })),
      start,
      end,
    ).forEach((word, index) => {
      cue[index].start = word.start;
      cue[index].end = word.end;
    });
  }
};

/** Each happens with its chance, in this order. */
const RECOGNISER_FAULTS: readonly [number, Blur][] = [
  [0.12, spreadOverCues],
  [0.2, jitter],
  [0.5, swallowPauses],
  [0.4, jitter],
  [0.5, round],
  [0.2, hideSomeTimes],
];

function blurWriting(tokens: Blurred[], random: Random, bareShare: number): void {
  const isBare = random() < bareShare;
  const casing = random();
  const [isUpperCase, isLowerCase] = [isBare && casing < 0.03, casing < (isBare ? 0.9 : 0.07)];
  // Transcribers put a comma at every hesitation; recognisers and typists do not.
  const lostCommas = [0, 0, 0, 0.4, 0.9][randomBelow(5, random)];
  const losesHyphens = random() < (isBare ? 0.65 : 0.2);
  for (const token of tokens) {
    // In lower case, initials that spell a filler could not be told from one, and would only teach doubt.
    if (isLowerCase && !(token.inCapitals && isFilledPause(token.text))) {
      token.capitalised = false;
      token.inCapitals = isUpperCase && /^\p{L}{2,}$/u.test(token.text);
    }
    if (losesHyphens && token.text.length > 1 && token.text.endsWith('-'))
      token.text = token.text.slice(0, -1);
    if (isBare || (token.punctuation === ',' && random() < lostCommas)) token.punctuation = '';
    token.dashed &&= token.punctuation !== '';
  }
  if (random() < 0.2) tokens[tokens.length - 1].punctuation = '';
}

/** Times are needed where they say which frames belong to a token, or which tree is meant. */
export function blur(
  original: readonly Token[],
  needsTimes: boolean,
  random: Random,
  { hiddenTimes = 0.2, hiddenPunctuation = 0.55 }: { hiddenTimes?: number; hiddenPunctuation?: number } = {},
): Token[] {
  const tokens: Blurred[] = original.map(plainToken);
  blurWriting(tokens, random, hiddenPunctuation);
  if (random() < 0.35) for (const token of tokens) token.otherWordsNext = null;
  const condition = random();
  if (needsTimes) {
    if (condition < 0.3) round(tokens, random);
  } else if (condition < hiddenTimes) hideTimes(tokens, random);
  else if (condition < hiddenTimes + 0.3)
    for (const [chance, fault] of RECOGNISER_FAULTS) if (random() < chance) fault(tokens, random);
  return tokens;
}
