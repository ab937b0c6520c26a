// What `fluency` prints.
import type { DisfluencyKey, FluencyOptions, SpeakerFluency } from '../fluency/fluency.js';
import { decimal, type Result, type Table, type TableCell } from './table.js';

export type FluencyRow = SpeakerFluency & { readonly file: string };
type Columns = Readonly<Record<string, (row: FluencyRow) => TableCell>>;

const per100 = (key: DisfluencyKey) => (row: FluencyRow) => decimal(row.per100Words[key]);

const NAMES: Columns = {
  File: ({ file }) => file,
  Speaker: ({ speaker, channel }) => speaker ?? (channel === undefined ? '' : `channel ${channel + 1}`),
};

const SECTIONS: Readonly<Record<string, Columns>> = {
  'Disfluencies in 100 words': {
    Words: ({ words }) => words,
    Disfluencies: per100('total'),
    Filler: per100('filler'),
    'Part-word rep.': per100('partWordRepetition'),
    'Word rep.': per100('wordRepetition'),
    'Phrase rep.': per100('phraseRepetition'),
    Revision: per100('revision'),
    Restart: per100('restart'),
  },
  'Rate and pauses': {
    Seconds: (row) => decimal(row.speakingSeconds, 1),
    'Speech wpm': (row) => decimal(row.speechRate, 1),
    'Articulation wpm': (row) => decimal(row.articulationRate, 1),
    'Speech syl/s': (row) => decimal(row.syllableSpeechRate),
    'Articulation syl/s': (row) => decimal(row.syllableArticulationRate),
    Pauses: (row) => row.pauses,
    'Pauses/min': (row) => decimal(row.pausesPerMinute, 1),
    'Mean pause': (row) => decimal(row.meanPauseSeconds),
  },
  'Sentences, without fillers and reparanda': {
    Sentences: (row) => row.sentences,
    'Words each': (row) => decimal(row.meanSentenceWords),
    'Clauses each': (row) => decimal(row.meanSentenceClauses),
  },
};

/** `isWide` gives one table, as a spreadsheet wants, in place of three that fit on a page. */
export function fluencyResult(
  rows: readonly FluencyRow[],
  { minPause, maxPause, threshold }: Required<FluencyOptions> & { readonly threshold: number },
  isWide: boolean,
): Result {
  const recipe = `threshold ${threshold}, pauses of ${minPause} to ${maxPause} s`;
  const tableOf = ([title, own]: [string, Columns]): Table => {
    const columns = { ...NAMES, ...own };
    const cells = rows.map((row) => Object.values(columns).map((cellOf) => cellOf(row)));
    return { title, recipe, columns: Object.keys(columns), rows: cells };
  };
  const sections = isWide ? { Fluency: Object.assign({}, ...Object.values(SECTIONS)) } : SECTIONS;
  return { data: { speakers: rows, recipe }, tables: Object.entries(sections).map(tableOf) };
}
