// A parsed transcript as elements of the page.
import type { SentenceWord } from '../../core/parse/sentence.js';
// eslint-disable-next-line no-restricted-imports -- only the type of the service's answer
import type { ViewedSentence } from '../../server/view.js';
import { element } from './dom.js';
import type { Player } from './player.js';
import type { Timed } from '../../core/time.js';

/** One paragraph for each run of one speaker's sentences, with what cleaning removes struck out. */
export function cleanParagraphs(sentences: readonly ViewedSentence[]): HTMLElement[] {
  const paragraphs: HTMLElement[] = [];
  sentences.forEach(({ speaker, words }, i) => {
    if (i === 0 || speaker === null || speaker !== sentences[i - 1].speaker) {
      paragraphs.push(
        element('p', {}, speaker === null ? '' : element('span', { className: 'who' }, speaker)),
      );
    }
    paragraphs[paragraphs.length - 1].append(...words.flatMap(wordNodes));
  });
  return paragraphs;
}

function wordNodes({ word, clean, disfluency, probability }: SentenceWord): (Node | string)[] {
  if (disfluency === null && clean !== '') return [clean, ' '];
  const title = disfluency ? `${disfluency}, probability ${probability.toFixed(2)}` : '';
  return [element(clean === '' ? 'del' : 'span', { className: disfluency ?? '', title }, clean || word), ' '];
}

export function sentenceArticle(sentence: ViewedSentence, player?: Player): HTMLElement {
  const { speaker, start, end, words, nodes, leaves, treeSvg, pitchSvg } = sentence;
  const when = start !== null && end !== null && `${start.toFixed(1)}–${end.toFixed(1)} s`;
  const who = [speaker, when].filter(Boolean).join(' · ');
  const heading = element(
    'h3',
    {},
    who && element('span', { className: 'who' }, who),
    ...words.flatMap(wordNodes),
  );
  // The drawings come from the service, which escapes the words in them.
  const tree = element('div', { className: 'drawing tree', innerHTML: treeSvg });
  const article = element('article', {}, heading, tree);
  if (pitchSvg) article.append(element('div', { className: 'drawing pitch', innerHTML: pitchSvg }));
  if (!player) return article;

  const button = element('button', { type: 'button' }, '▶ Play');
  if (playOnClick(button, sentence, player)) heading.prepend(button);
  // A root over several phrases is drawn too, and is not one of the nodes.
  const labels = [...tree.querySelectorAll('.phrases text')];
  const phrases = labels.length > nodes.length ? [sentence, ...nodes] : nodes;
  labels.forEach((label, i) => playOnClick(label, phrases[i], player));
  tree.querySelectorAll('.words text').forEach((word, i) => playOnClick(word, leaves[i], player));
  return article;
}

/** False if the recording does not hold this part. */
function playOnClick(target: Element, { start, end }: Timed, player: Player): boolean {
  if (start === null || end === null || end <= start || !player.covers(start)) return false;
  target.addEventListener('click', () => {
    target.classList.add('playing');
    player.play(start, end, () => target.classList.remove('playing'));
  });
  if (target instanceof HTMLButtonElement) return true;
  target.setAttribute('role', 'button');
  target.setAttribute('tabindex', '0');
  target.addEventListener('keydown', (event) => {
    if (!['Enter', ' '].includes((event as KeyboardEvent).key)) return;
    event.preventDefault();
    target.dispatchEvent(new MouseEvent('click'));
  });
  return true;
}
