import { readIcsiSides, readLibriSpeechSides } from './english.js';
import { readJsutSides } from './jsut.js';
import { readNaijaSides, readRhapsodieSides } from './treebanks.js';

/** The corpora that mark the ends of phrases. */
export const BOUNDARY_CORPORA = {
  rhapsodie: { language: 'French', read: readRhapsodieSides },
  naija: { language: 'Nigerian Pidgin', read: readNaijaSides },
  jsut: { language: 'Japanese', read: readJsutSides },
  icsi: { language: 'English', read: readIcsiSides },
  librispeech: { language: 'English', read: readLibriSpeechSides },
};

export type BoundaryCorpusName = keyof typeof BOUNDARY_CORPORA;
