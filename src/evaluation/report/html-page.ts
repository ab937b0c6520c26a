// The report's style and script, which are written into the page.
import { SENTENCES_PER_ARCHIVE } from './html-sentences.js';

export const STYLE = `
body { font: 15px/1.45 Helvetica, Arial, sans-serif; color: #1c2230; background: #fff; max-width: 1120px; margin: 2.2em auto; padding: 0 1.5em; }
h1 { font-size: 1.6em; margin: 0 0 .2em; }
h2 { font-size: 1.15em; margin: 1.8em 0 .6em; }
h3 { font-size: 1em; margin: 0; font-weight: normal; }
header p, caption, figcaption, .note, h3 span { color: #566070; }
header p { margin: .15em 0; overflow-wrap: anywhere; }
.swatch { display: inline-block; width: .8em; height: .8em; margin-right: .4em; }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr)); gap: 1.5em 3em; align-items: start; }
.tables { display: flex; flex-wrap: wrap; gap: 1.2em 3em; align-items: start; overflow-x: auto; margin-bottom: 1.5em; }
figure { margin: 0 0 1.2em; break-inside: avoid; }
caption, figcaption { text-align: left; font-size: .9em; padding-bottom: .4em; }
table { border-collapse: collapse; border-block: 1.5px solid; font-variant-numeric: tabular-nums; font-size: .93em; }
thead { border-bottom: 1px solid; }
th, td { padding: .2em .55em; text-align: left; white-space: nowrap; }
.figure { text-align: right; }
summary { cursor: pointer; margin: .8em 0; }
form { display: flex; flex-wrap: wrap; gap: .6em; align-items: center; position: sticky; top: 0; background: #fff; padding: .6em 0; }
input, select, button { font: inherit; padding: .25em .5em; }
article { border-top: 1px solid #d5d9e0; padding: .9em 0; break-inside: avoid; content-visibility: auto; contain-intrinsic-size: auto 600px; }
article p { margin: .5em 0 0; font-size: .9em; color: #566070; }
article ul { margin: .2em 0; padding-left: 1.2em; font-size: .9em; }
h3 span { margin-right: .8em; font-size: .9em; }
.trees { display: flex; flex-wrap: wrap; gap: 0 2em; align-items: end; }
.trees div { max-width: 100%; overflow-x: auto; cursor: zoom-in; }
.trees div:not(.full) svg { max-width: 100%; height: auto; }
.trees .full { cursor: zoom-out; }
mark { padding: 0 .3em; border-radius: 4px; color: inherit; background: #dcebfa; border: 1px solid #1767ad; }
mark.extra { background: #fde3dd; border: 1px dashed #c03a1d; }
@media print { form, button { display: none; } }
`;

export const SCRIPT = `
const PAGE = 20;
const { entries, archives } = JSON.parse(document.getElementById('data').textContent);
const [form, list, more] = ['filters', 'sentences', 'more'].map((id) => document.getElementById(id));
const unzipped = [];
const unzip = (base64) => {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
};
const total = ({ wrong }) => wrong.reduce((sum, count) => sum + count);
const OUTCOMES = {
  wrong: (entry) => total(entry) > 0,
  right: (entry) => total(entry) === 0,
  all: () => true,
  a: ({ wrong }) => wrong[0] < wrong[1],
  b: ({ wrong }) => wrong[1] < wrong[0],
};
const ORDERS = {
  file: () => 0,
  worst: (a, b) => total(b) - total(a),
  shortest: (a, b) => a.words.length - b.words.length,
};
entries.forEach((entry, position) => (entry.position = position));
let matching = [];

function show(entry) {
  const article = list.appendChild(document.createElement('article'));
  const heading = article.appendChild(document.createElement('h3'));
  heading.append(Object.assign(document.createElement('span'), { textContent: entry.name }), entry.words);
  const archive = Math.floor(entry.position / ${SENTENCES_PER_ARCHIVE});
  unzipped[archive] ??= unzip(archives[archive]);
  unzipped[archive].then((details) => article.insertAdjacentHTML('beforeend', details[entry.position % ${SENTENCES_PER_ARCHIVE}]));
}

function showMore() {
  matching.slice(list.children.length, list.children.length + PAGE).forEach(show);
  more.hidden = list.children.length === matching.length;
}

function filter() {
  const { words, outcome, type, fluency, order } = Object.fromEntries(new FormData(form));
  const sought = words.trim().toLowerCase();
  matching = entries
    .filter((entry) => OUTCOMES[outcome](entry) && (!type || entry.types.includes(type)))
    .filter((entry) => (!fluency || entry.fluency === fluency) && (entry.name + ' ' + entry.words).toLowerCase().includes(sought))
    .sort(ORDERS[order]);
  form.elements.count.value = matching.length + ' of ' + entries.length;
  list.replaceChildren();
  showMore();
}

form.addEventListener('input', filter);
form.addEventListener('submit', (event) => event.preventDefault());
more.addEventListener('click', showMore);
list.addEventListener('click', ({ target }) => target.closest('.trees div')?.classList.toggle('full'));
filter();
`;
