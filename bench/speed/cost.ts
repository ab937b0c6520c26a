// What an archive would cost, from the rates of this run.
import { CORES } from './measure.js';
import { formatNumber, type Result } from './table.js';
import { markdownRow, markdownHeader } from '../markdown.js';

const ARCHIVE_HOURS = 1_000_000;
const JOBS = {
  clean: 'clean text',
  folder: 'sentences and trees',
  'parse-audio': 'the same with the recordings',
  align: 'the same with no word times, so that they are aligned',
};

/** Empty if none of its cases ran. */
export function costTable(results: ReadonlyMap<string, Result>, dollarsPerCoreHour: number): string {
  const rows = Object.entries(JOBS).flatMap(([name, label]) => {
    const { seconds, speechSeconds, words } = results.get(name) ?? {};
    if (!seconds || !speechSeconds || !words) return [];
    const coreHours = (ARCHIVE_HOURS * CORES * seconds) / speechSeconds;
    const figures = [(words * 3600) / speechSeconds, speechSeconds / seconds, coreHours];
    const dollars = formatNumber(coreHours * dollarsPerCoreHour, 2);
    return markdownRow([name, label, ...figures.map((figure) => formatNumber(figure, 0)), dollars]);
  });
  const headings = [
    'case',
    'what',
    'words an hour',
    '× real time',
    'core-hours',
    `$ at ${dollarsPerCoreHour} each`,
  ];
  return rows.length === 0 ? '' : [markdownHeader('A million hours of speech', headings), ...rows].join('\n');
}
