// One sentence of the transcript. Its events are handled by the transcript view, which has thousands of these.
import { Component, type JSX } from 'preact';
import { clockTime } from '../../../core/output/drawing/clock-time.js';
import { isShown, type Row, type RowWord } from '../rows.js';
import { describeWord } from './word-label.js';

interface Props {
  readonly row: Row;
  readonly opensTurn: boolean;
  readonly isPlayable: boolean;
  /** The indexes of the word under the cursor and of the one being played, if they are in this row. */
  readonly cursor: number | undefined;
  readonly playing: number | undefined;
  /** The indexes of the words that the search has found, with commas between. */
  readonly found: string;
}

export class RowView extends Component<Props> {
  override shouldComponentUpdate(next: Props): boolean {
    return Object.entries(next).some(([name, value]) => value !== this.props[name as keyof Props]);
  }

  private renderWord(word: RowWord, written: string, found: readonly string[]): JSX.Element {
    const { index, removed, text, suggestion, isDecided } = word;
    const { cursor, playing } = this.props;
    const isEdit = Boolean(removed || suggestion || isDecided);
    const classes = {
      doubtful: suggestion?.isDoubtful && !isDecided,
      decided: isDecided,
      found: found.includes(String(index)),
      cursor: index === cursor,
      playing: index === playing,
    };
    const struck = removed && <del class={suggestion?.kind ?? 'reparandum'}>{removed}</del>;
    const isControl = isEdit || index === cursor;
    return (
      <span
        data-index={index}
        class={
          Object.keys(classes)
            .filter((name) => classes[name as keyof typeof classes])
            .join(' ') || undefined
        }
        role={isControl ? 'button' : undefined}
        tabIndex={isControl ? (index === cursor ? 0 : -1) : undefined}
        title={isEdit ? describeWord(word) : undefined}
        aria-label={isEdit ? `${written} (${describeWord(word)})` : undefined}
      >
        {written.startsWith(removed) ? [struck, text] : [text, struck]}
      </span>
    );
  }

  override render({ row, opensTurn, isPlayable, cursor, found }: Props): JSX.Element {
    const { speaker, start, words } = row.sentence;
    const foundWords = found.split(',');
    const time = start === null ? '' : clockTime(start);
    return (
      <div
        class={`row${opensTurn ? ' turn' : ''}${cursor === undefined ? '' : ' current'}`}
        data-row={row.words.find(isShown)?.index}
      >
        {opensTurn && speaker && <b class="speaker">{speaker}</b>}
        {isPlayable ? (
          <button class="time" tabIndex={-1} aria-label={`Play from ${time}`}>
            {time}
          </button>
        ) : (
          <span class="time">{time}</span>
        )}
        <p>
          {row.words.flatMap((word, at) =>
            isShown(word) ? [this.renderWord(word, words[at].word.trim(), foundWords), ' '] : [],
          )}
        </p>
      </div>
    );
  }
}
