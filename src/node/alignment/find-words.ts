// Which of a path's words to believe, and a second try for those that the model could not make out.
import sumBy from 'lodash-es/sumBy.js';
import { alignLetters, ANY_LETTER, FORCED, type Emissions, type WordPath } from './ctc.js';

/** A word is trusted if the model heard this share of the letters in it and in the words around it. */
const MIN_HEARD_SHARE = 0.35;
const NEIGHBOURS = 8;
/** Letters heard between words count against them, but no more than this: the text may leave out a passage. */
const MAX_STRAY_LETTERS = 8;

/** Unclear words are forced into the gap between found ones if it is about as long as they would take. */
const MAX_FORCED_WORDS = 40;
const FRAMES_PER_LETTER = { min: 1.5, max: 10 };
const FRAMES_OF_PAUSE = 40;
/** A few words can be found by chance in a recording of something else. */
const MIN_FOUND_SHARE = 0.35;

type Spellings = readonly (readonly number[])[];
type Paths = (WordPath | null)[];

function trusted(spellings: Spellings, paths: Paths): Paths {
  const evidence = spellings.map((letters, index) => {
    const path = paths[index];
    const known = letters.filter((letter) => letter !== ANY_LETTER).length;
    if (!path || known === 0) return { letters: 0, heard: 0 };
    const strays = index === 0 ? 0 : Math.min(MAX_STRAY_LETTERS, path.strayLetters);
    return { letters: known + strays, heard: path.heardLetters };
  });
  return paths.map((path, index) => {
    const near = evidence.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1);
    return sumBy(near, 'heard') >= MIN_HEARD_SHARE * sumBy(near, 'letters') ? path : null;
  });
}

function forcedBetween(emissions: Emissions, spellings: Spellings, first: number, end: number): Paths {
  const letters = sumBy(spellings, (spelling) => spelling.length);
  const frames = end - first;
  const fits =
    frames >= FRAMES_PER_LETTER.min * letters && frames <= FRAMES_PER_LETTER.max * letters + FRAMES_OF_PAUSE;
  if (!fits || spellings.length > MAX_FORCED_WORDS) return [];
  const logProbabilities = emissions.logProbabilities.subarray(
    first * emissions.symbolCount,
    end * emissions.symbolCount,
  );
  return alignLetters({ ...emissions, logProbabilities }, spellings, FORCED).map(
    (path) => path && { ...path, firstFrame: first + path.firstFrame, lastFrame: first + path.lastFrame },
  );
}

/** Where each word lies, or null if it is not in the recording. */
export function findWords(emissions: Emissions, spellings: Spellings): Paths {
  const paths = trusted(spellings, alignLetters(emissions, spellings));
  if (paths.filter(Boolean).length < MIN_FOUND_SHARE * paths.length) return paths;
  const frameCount = emissions.logProbabilities.length / emissions.symbolCount;
  for (let first = 0, end = 0; first < paths.length; first = ++end) {
    while (paths[end] === null) end++;
    if (end === first) continue;
    const [from, to] = [
      (paths[first - 1]?.lastFrame ?? -2) + 2,
      (paths[end]?.firstFrame ?? frameCount + 1) - 1,
    ];
    forcedBetween(emissions, spellings.slice(first, end), from, to).forEach(
      (path, at) => (paths[first + at] = path),
    );
  }
  return paths;
}
