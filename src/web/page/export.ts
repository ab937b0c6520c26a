// Copying and saving the reviewed transcript.
import { JSON_FORMATS } from '../../core/documents/read-options.js';
import type { WriteEditedOptions } from '../index.js';
import { saveFile } from '../ui/save-file.js';
import { noticeOf } from './notice.js';
import type { Review } from './review.js';
import { stemOf, type Workspace } from './workspace.js';

/** For pasted text, where the extension is not the format's name. */
const EXTENSIONS: Readonly<Record<string, string>> = {
  text: '.txt',
  textgrid: '.TextGrid',
  elan: '.eaf',
  chat: '.cha',
};

export interface SaveChoice {
  readonly format: WriteEditedOptions['format'];
  readonly label: string;
  readonly name: string;
  /** Why it cannot be chosen. */
  readonly obstacle?: string;
}

export function saveChoices({ origin: { file }, transcript }: Review): SaveChoice[] {
  const { stretches, format = 'text' } = transcript.value;
  const stem = stemOf(file);
  const fallback = (JSON_FORMATS as readonly string[]).includes(format)
    ? '.json'
    : (EXTENSIONS[format] ?? `.${format}`);
  const extension = file.name.slice(stem.length).replace(/\.gz$/i, '') || fallback;
  const isTimed = stretches.some((stretch) => [stretch, ...stretch.words].some(({ start }) => start != null));
  const obstacle = isTimed ? undefined : 'needs times';
  const isWordFile = /docx$/i.test(extension);
  return [
    {
      format: 'same',
      label: `Its own format (${extension})`,
      name: `${stem}.clean${extension}`,
      obstacle: isWordFile ? 'save it as text' : undefined,
    },
    { format: 'text', label: 'Text (.txt)', name: `${stem}.clean.txt` },
    { format: 'srt', label: 'Subtitles (.srt)', name: `${stem}.clean.srt`, obstacle },
    { format: 'vtt', label: 'Subtitles (.vtt)', name: `${stem}.clean.vtt`, obstacle },
    { format: 'cuts', label: 'Cut list (.csv)', name: `${stem}.cuts.csv` },
  ];
}

function begin(workspace: Workspace, { analysis }: Review, verb: string): void {
  workspace.notices.value = [];
  workspace.status.value =
    analysis.progress.value.state === 'done' ? '' : `It will be ${verb} when it is finished.`;
}

export async function save(
  workspace: Workspace,
  review: Review,
  { format, name }: SaveChoice,
): Promise<void> {
  begin(workspace, review, 'saved');
  const written = review.write(format, (warning) => workspace.notify(noticeOf(warning)));
  saveFile(name, await written.finally(() => (workspace.status.value = '')));
  workspace.status.value = `Saved as ${name}`;
}

export async function copy(workspace: Workspace, review: Review): Promise<void> {
  begin(workspace, review, 'copied');
  const text = review.write('text').finally(() => (workspace.status.value = ''));
  // The clipboard is claimed during the click, as browsers require, and filled when the text is ready.
  const blob = text.then((own) => new Blob([own.replace(/^\uFEFF/, '')], { type: 'text/plain' }));
  const claimed = navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]).then(
    () => true,
    () => false,
  );
  await blob;
  if (!(await claimed))
    throw new Error('The browser did not allow copying. Click Copy again, or save the text.');
  workspace.status.value = 'Copied';
}
