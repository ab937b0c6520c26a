// Scoring and explaining two parsers' trees for the 5,894 sentences of Switchboard dev.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { sharedPath } from '../../test/support/shared.js';
import { DEV_GOLD } from './given-sentences.js';
import { measure, speechtree, WORK_FOLDER } from './measure.js';
import { type Case, COLUMNS, type Table } from './table.js';

const [BERKELEY, SPAN] = ['berkeley', 'span'].map((name) => sharedPath(`scoring/dev.${name}.mrg.gz`));
const REPORT = join(WORK_FOLDER, 'report.html');
const WRITE_REPORT = ['report', DEV_GOLD, BERKELEY, SPAN, '--out', REPORT];

const command =
  ([name, ...args]: string[], runs = 1): Case['run'] =>
  () =>
    measure([speechtree(name, ...args)], { runs });

const openReport: Case['run'] = async (scale) => {
  await command(WRITE_REPORT)(scale);
  const { launchChromium } = await import('../../test/support/browser.js');
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const started = performance.now();
    await page.goto(pathToFileURL(REPORT).href);

    await page.locator('#sentences > *').first().waitFor();
    return { seconds: (performance.now() - started) / 1000 };
  } finally {
    await browser.close();
  }
};

export const scoring: Table = {
  name: 'scoring',
  title: 'Scoring Switchboard dev',
  columns: [COLUMNS.seconds, COLUMNS.memory],
  cases: [
    { name: 'score', label: '`score`', run: command(['score', DEV_GOLD, BERKELEY], 3) },
    { name: 'errors', label: '`errors`', run: command(['errors', DEV_GOLD, BERKELEY], 3) },
    { name: 'compare', label: '`compare` two parsers', run: command(['compare', DEV_GOLD, BERKELEY, SPAN]) },
    { name: 'search', label: '`search`', run: command(['search', 'EDITED $+ (INTJ << uh)', DEV_GOLD], 3) },
    { name: 'report', label: '`report` on two parsers', run: command(WRITE_REPORT) },
    { name: 'open-report', label: 'Chromium opens it and shows the first sentences', run: openReport },
  ],
};
