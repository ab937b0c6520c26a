// JSUT's phone labels as morae, with the ends of accent phrases.
import groupBy from 'lodash-es/groupBy.js';
import { z } from 'zod';
import { readManifest, splitOf } from '../../../training/corpora/manifest.js';
import { findFiles, readTsv } from '../../../training/corpora/source-files.js';
import type { MarkedUnit, SideReader } from './side.js';

const SILENCE = '_';
const GAP_SECONDS = 3;

const phoneSchema = z.object({
  utt: z.string(),
  start: z.coerce.number(),
  end: z.coerce.number(),
  breath_group: z.string(),
  accent_phrase: z.string(),
  mora_in_phrase: z.string(),
});
type Phone = z.infer<typeof phoneSchema>;

const phraseOf = (phone: Phone): string => `${phone.breath_group} ${phone.accent_phrase}`;

/** Each sentence was recorded alone, so its end is not scored. */
export function moraeOf(sentence: readonly Phone[], offsetSeconds: number): MarkedUnit[] {
  const spoken = sentence.filter((phone) => phone.mora_in_phrase !== SILENCE);
  const morae = Object.values(groupBy(spoken, (phone) => `${phraseOf(phone)} ${phone.mora_in_phrase}`));
  return morae.map((phones, index) => ({
    start: offsetSeconds + phones[0].start,
    end: offsetSeconds + phones[phones.length - 1].end,
    boundary: index + 1 < morae.length ? phraseOf(morae[index + 1][0]) !== phraseOf(phones[0]) : null,
  }));
}

/** There is one speaker, so each split's sentences are laid end to end as one side. */
export const readJsutSides: SideReader = async function* (folder) {
  const manifest = await readManifest('jsut');
  const [file] = await findFiles(folder, 'phones.tsv');
  const phones = await readTsv(file, phoneSchema);
  const splits = groupBy(Object.values(groupBy(phones, 'utt')), ([{ utt }]) => splitOf(manifest, utt));
  for (const [split, sentences] of Object.entries(splits)) {
    const units: MarkedUnit[] = [];
    for (const sentence of sentences)
      units.push(...moraeOf(sentence, (units.at(-1)?.end ?? 0) + GAP_SECONDS));
    yield { split, units };
  }
};
