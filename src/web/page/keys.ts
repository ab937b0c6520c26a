// The keys of the transcript view. The page's help lists them from this table.
import { togglePlayback } from './playback.js';
import type { Review } from './review.js';
import type { Workspace } from './workspace.js';

interface Binding {
  readonly shown: string;
  readonly help: string;
  /** By `KeyboardEvent.key`, in lower case. */
  readonly actions: Readonly<
    Record<string, (review: Review, isShifted: boolean, workspace: Workspace) => void>
  >;
}

const PAGE_ROWS = 15;
const toggle = (review: Review, isShifted: boolean): void => review.toggle(isShifted);

export const BINDINGS: readonly Binding[] = [
  {
    shown: '← →',
    help: 'Previous or next word',
    actions: { arrowleft: (review) => review.moveByWord(-1), arrowright: (review) => review.moveByWord(1) },
  },
  {
    shown: '↑ ↓',
    help: 'Previous or next sentence',
    actions: {
      arrowup: (review) => review.moveByRows(-1),
      arrowdown: (review) => review.moveByRows(1),
      pageup: (review) => review.moveByRows(-PAGE_ROWS),
      pagedown: (review) => review.moveByRows(PAGE_ROWS),
      home: (review) => review.moveByRows(-Infinity),
      end: (review) => review.moveByRows(Infinity),
    },
  },
  {
    shown: 'Space',
    help: 'Put back or remove; with Shift, this word alone',
    actions: { ' ': toggle, enter: toggle },
  },
  {
    shown: 'D',
    help: 'Next doubtful edit; with Shift, the previous',
    actions: { d: (review, isShifted) => review.moveAmong(review.doubtful.value, isShifted ? -1 : 1) },
  },
  {
    shown: 'E',
    help: 'Next edit; with Shift, the previous',
    actions: { e: (review, isShifted) => review.moveAmong(review.suggestions.value, isShifted ? -1 : 1) },
  },
  {
    shown: 'P',
    help: 'Play the sentence, or stop; with Shift, as cleaned',
    actions: { p: (_, isShifted, workspace) => togglePlayback(workspace, isShifted) },
  },
  {
    shown: 'T',
    help: 'Show or hide the tree',
    actions: { t: (_, __, { isPanelOpen }) => (isPanelOpen.value = !isPanelOpen.value) },
  },
  {
    shown: '/',
    help: 'Search for words, or for a time such as 12:30',
    actions: { '/': () => document.getElementById('search')?.focus() },
  },
  { shown: 'Ctrl+Z', help: 'Undo; with Shift, redo', actions: {} },
];

export function onTranscriptKey(event: KeyboardEvent, review: Review, workspace: Workspace): void {
  const key = event.key.toLowerCase();
  const binding = BINDINGS.find(({ actions }) => Object.hasOwn(actions, key));
  if (!binding || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  binding.actions[key](review, event.shiftKey, workspace);
}

/** Undo and redo work anywhere but in a text field, which has its own. */
export function onPageKey(event: KeyboardEvent, { current: { value: review } }: Workspace): void {
  const key = event.key.toLowerCase();
  if (!review || !(event.ctrlKey || event.metaKey) || !['z', 'y'].includes(key)) return;
  if ((event.target as Element).matches('textarea, [type=text], [type=search]')) return;
  event.preventDefault();
  review.moveTo(review.history.step(key === 'y' || event.shiftKey ? 1 : -1));
}
