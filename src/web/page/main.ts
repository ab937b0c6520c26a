// The page's script: it sends the text or the files to the service, and shows the answer.
// eslint-disable-next-line no-restricted-imports -- only the type of the service's answer
import type { View } from '../../server/view.js';
import { byId, element } from './dom.js';
import { Player } from './player.js';
import { cleanParagraphs, sentenceArticle } from './sentences.js';

const SENTENCES_AT_ONCE = 40;

const form = byId<HTMLFormElement>('form');
const text = byId<HTMLTextAreaElement>('text');
const picker = byId<HTMLInputElement>('files');
const files = new Map<'transcript' | 'audio', File>();
let pending: AbortController | undefined;
let player: Player | undefined;

function addFiles(added: Iterable<File>): void {
  for (const file of added) {
    const isAudio =
      /^(audio|video)\//.test(file.type) || /\.(wav|flac|mp3|opus|ogg|m4a|sph)$/i.test(file.name);
    files.set(isAudio ? 'audio' : 'transcript', file);
    if (isAudio) continue;
    text.value = '';
    byId<HTMLInputElement>('tier').value = '';
    byId('tier-label').hidden = !/\.textgrid/i.test(file.name);
  }
  showFiles();
  if (files.has('transcript') || text.value.trim()) form.requestSubmit();
  else say('Now paste or drop the transcript of this recording.');
}

function showFiles(): void {
  const buttons = [...files].map(([kind, { name }]) =>
    element(
      'button',
      { type: 'button', title: `Remove the ${kind}`, onclick: () => (files.delete(kind), showFiles()) },
      `${name} ✕`,
    ),
  );
  text.classList.toggle('unused', files.has('transcript'));
  byId('chosen').replaceChildren(...buttons);
  if (!files.has('transcript')) byId('tier-label').hidden = !text.value.includes('ooTextFile');
}

async function request(signal: AbortSignal): Promise<View> {
  const body = new FormData();
  const [transcript, audio] = [files.get('transcript'), files.get('audio')];
  body.set('transcript', transcript ? await unzipped(transcript) : new Blob([text.value]));
  if (audio) body.set('audio', audio);
  const query = new URLSearchParams({
    threshold: byId<HTMLInputElement>('threshold').value,
    removeMarkers: String(byId<HTMLInputElement>('markers').checked),
  });
  const tier = byId<HTMLInputElement>('tier').value;
  if (tier) query.set('tier', tier);
  const response = await fetch(`view?${query}`, { method: 'POST', body, signal }).catch(() => {
    throw new Error('The service does not answer.');
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error.replace('with --tier', 'under “Tier”'));
  return answer;
}

function unzipped(file: File): Promise<Blob> | Blob {
  if (!/\.gz$/i.test(file.name)) return file;
  return new Response(file.stream().pipeThrough(new DecompressionStream('gzip'))).blob();
}

async function parse(): Promise<void> {
  if (!files.has('transcript') && !text.value.trim()) text.value = text.placeholder;
  pending?.abort();
  const { signal } = (pending = new AbortController());
  const audio = files.get('audio');
  say(audio ? 'Listening… Words with no times are aligned first, which takes longer.' : 'Parsing…');
  try {
    const [view, loaded] = await Promise.all([request(signal), audio && Player.load(audio)]);
    if (signal.aborted) return;
    player?.stop();
    player = loaded;
    show(view);
    const count = view.sentences.length;
    const unplayable = audio && !player ? ['This browser cannot play the recording.'] : [];
    const warnings = [...view.warnings, ...unplayable];
    say(
      [`${count} ${count === 1 ? 'sentence' : 'sentences'}`, ...warnings].join('\n'),
      warnings.length ? 'warned' : '',
    );
  } catch (error) {
    if (signal.aborted) return;
    byId('result').hidden = true;
    say((error as Error).message, 'failed');
  }
}

function show({ sentences }: View): void {
  const [list, more] = [byId('sentences'), byId('more')];
  const showMore = (): void => {
    const next = sentences.slice(list.childElementCount, list.childElementCount + SENTENCES_AT_ONCE);
    list.append(...next.map((sentence) => sentenceArticle(sentence, player)));
    more.hidden = list.childElementCount === sentences.length;
  };
  list.replaceChildren();
  showMore();
  more.onclick = showMore;
  byId('clean').replaceChildren(...cleanParagraphs(sentences));
  byId('copy').hidden = !navigator.clipboard;
  byId('copy').onclick = async () => {
    await navigator.clipboard.writeText(
      sentences
        .map(({ clean }) => clean)
        .filter(Boolean)
        .join('\n'),
    );
    say('The clean text is copied.');
  };
  byId('hint').textContent = player
    ? 'Click a phrase or a word to hear it. The line is pitch, and the shading is energy.'
    : 'Add a recording to see its pitch and hear each phrase.';
  byId('result').hidden = sentences.length === 0;
}

function say(message: string, className = ''): void {
  Object.assign(byId('status'), { textContent: message, className });
}

form.onsubmit = (event) => {
  event.preventDefault();
  void parse();
};
for (const id of ['threshold', 'markers'])
  byId(id).onchange = () => byId('result').hidden || form.requestSubmit();
text.oninput = () => (files.delete('transcript'), showFiles());
text.onkeydown = ({ key, ctrlKey, metaKey }) =>
  void (key === 'Enter' && (ctrlKey || metaKey) && form.requestSubmit());
byId('choose').onclick = () => picker.click();
picker.onchange = () => {
  addFiles([...(picker.files ?? [])]);
  picker.value = '';
};
for (const type of ['dragover', 'dragleave', 'drop'] as const) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    document.body.classList.toggle('dropping', type === 'dragover');
    if (type === 'drop') addFiles(event.dataTransfer.files);
  });
}
