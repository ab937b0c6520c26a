// The report's script. The address is the only store of the view, so a reload, Back and a copied link all agree.
import { options, render } from 'preact';
import type { ReportData } from '../report-data.js';
import { addressOf, type Query, queryAt } from '../sentence-query.js';
import { SentenceList } from './sentence-list.js';

const data: ReportData = JSON.parse(document.getElementById('data')?.textContent ?? '');
const section = document.getElementById('sentences') as HTMLElement;
const tables = document.getElementById('tables') as HTMLDetailsElement;
let isPrinting = false;

// The browser prints as soon as `beforeprint` returns, so the trees must be redrawn by then.
options.debounceRendering = (redraw) => (isPrinting ? redraw() : queueMicrotask(redraw));

function draw(): void {
  const query = queryAt(location.hash);
  tables.open = query.tables === 'open';
  render(<SentenceList data={data} query={query} isPrinting={isPrinting} onChange={change} />, section);
}

/** A search is one step for Back however many keys it took, and opening a table or an error is none. */
function change(changes: Query): void {
  const query = queryAt(location.hash);
  const isFilter = !('error' in changes || 'tables' in changes);
  const isTyping = 'words' in changes && history.state?.isTyping === true;
  const address = addressOf({ ...query, ...(isFilter && { error: '' }), ...changes });
  if (isFilter && !isTyping)
    history.pushState({ isTyping: Object.keys(changes).join() === 'words' }, '', address);
  else history.replaceState(history.state, '', address);
  draw();
  if (isFilter && section.getBoundingClientRect().top < 0) section.scrollIntoView();
}

function followAddress(): void {
  draw();
  if (addressOf({ ...queryAt(location.hash), tables: '' }) === '#') return;
  section.scrollIntoView();
  if (!section.contains(document.activeElement)) section.querySelector('h2')?.focus({ preventScroll: true });
}

// The browser would restore a scroll position before the sentences there have been drawn.
history.scrollRestoration = 'manual';
let scrollOfSummary = 0;
document.getElementById('summary')?.addEventListener('click', ({ target }) => {
  const link = (target as Element).closest('a[href^="#"]');
  if (link) scrollOfSummary = scrollY;
  // Following a link to the present address fires no event.
  if (link?.getAttribute('href') === location.hash) followAddress();
});
addEventListener('hashchange', () => {
  followAddress();
  if (location.hash === '') scrollTo(0, scrollOfSummary);
});
tables.addEventListener('toggle', () => {
  if (tables.open !== (queryAt(location.hash).tables === 'open'))
    change({ tables: tables.open ? 'open' : '' });
});
for (const type of ['beforeprint', 'afterprint'])
  addEventListener(type, () => {
    isPrinting = type === 'beforeprint';
    draw();
  });
followAddress();
