// The boundary corpora as the network reads them.
import { join } from 'node:path';
import { BOUNDARY_CORPORA, type BoundaryCorpusName } from '../corpora/corpora.js';
import type { MarkedSide } from '../corpora/side.js';
import { InputError } from '../../../core/input-error.js';
import { cuesOf } from '../cues.js';
import { measureWords, pauseSeconds, withHiddenPauses } from '../measures.js';
import type { Place } from '../network.js';
import type { MaybeTimed } from '../../../core/time.js';

export interface BoundarySample extends Place {
  readonly boundary: boolean;
  readonly pauseSeconds: number;
  /** The speaker's cues had there been no audio, and had the words also swallowed their pauses. */
  readonly poorerCues: Readonly<Record<'timing' | 'swallowed', Float32Array>>;
}

const SPLITS = ['train', 'dev', 'test'] as const;

export interface BoundaryCorpus extends Record<(typeof SPLITS)[number], readonly BoundarySample[]> {
  readonly name: string;
  readonly language: string;
}

/** A recogniser ends its segment at a longer pause, which therefore still shows. */
const LONGEST_SWALLOWED_SECONDS = 1.5;

/** Each pause goes to the word before it or to the one after it, by turns. */
function swallowPauses(units: readonly MaybeTimed[]): MaybeTimed[] {
  const swallowed = units.map(({ start, end }) => ({ start, end }));
  units.forEach((unit, position) => {
    if (!(pauseSeconds(units, position) < LONGEST_SWALLOWED_SECONDS)) return;
    swallowed[position].end = swallowed[position + 1].start =
      position % 2 ? unit.end : units[position + 1].start;
  });
  return swallowed;
}

/** A speaker's last word is a boundary to any system, and one with no known pause gives the baseline no chance. */
export function samplesOf({ units, sound }: MarkedSide): BoundarySample[] {
  const timing = cuesOf(measureWords(units));
  const cues = sound ? cuesOf(measureWords(units, sound)) : timing;
  const poorerCues = { timing, swallowed: cuesOf(withHiddenPauses(measureWords(swallowPauses(units)))) };
  return units.slice(0, -1).flatMap(({ boundary }, word) => {
    const pause = pauseSeconds(units, word);
    return boundary === null || Number.isNaN(pause)
      ? []
      : { cues, word, boundary, pauseSeconds: pause, poorerCues };
  });
}

/** `data` has a folder for each corpus, under its name. */
export async function readBoundaryCorpus(name: BoundaryCorpusName, data: string): Promise<BoundaryCorpus> {
  const { language, read } = BOUNDARY_CORPORA[name];
  const folder = join(data, name);
  const corpus = {
    name,
    language,
    train: [] as BoundarySample[],
    dev: [] as BoundarySample[],
    test: [] as BoundarySample[],
  };
  for await (const side of read(folder)) {
    const split = SPLITS.find((known) => known === side.split);
    if (split) for (const sample of samplesOf(side)) corpus[split].push(sample);
  }
  const empty = SPLITS.find((split) => corpus[split].length === 0);
  if (empty) throw new InputError(`has no timed words in its ${empty} split`, { file: folder });
  return corpus;
}
