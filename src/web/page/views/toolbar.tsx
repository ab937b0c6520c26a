import type { JSX } from 'preact';
import { copy, save, type SaveChoice, saveChoices } from '../export.js';
import { BINDINGS } from '../keys.js';
import { Menu } from './menu.js';
import type { ReviewProps } from './props.js';
import { SettingsForm } from './settings-form.js';

interface StepperProps extends Pick<ReviewProps, 'review'> {
  readonly noun: string;
  readonly indexes: readonly number[];
  readonly suffix: string;
}

function Stepper({ review, noun, indexes, suffix }: StepperProps): JSX.Element {
  const at = indexes.indexOf(review.place.value?.word.index ?? -1);
  const button = (direction: 1 | -1): JSX.Element => (
    <button
      aria-label={`${direction === 1 ? 'Next' : 'Previous'} ${noun}`}
      disabled={indexes.length === 0}
      onClick={() => review.moveAmong(indexes, direction)}
    >
      {direction === 1 ? '›' : '‹'}
    </button>
  );
  return (
    <span class="stepper">
      {button(-1)}
      <output>
        {at >= 0 && `${at + 1} of `}
        {indexes.length} {suffix}
      </output>
      {button(1)}
    </span>
  );
}

function Search({ review }: Pick<ReviewProps, 'review'>): JSX.Element {
  const firstWords = (): number[] => review.matches.value.map(([first]) => first);
  function search(typed: string): void {
    review.search.value = typed;
    review.moveTo(firstWords().at(0), false);
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter') review.moveAmong(firstWords(), event.shiftKey ? -1 : 1, false);
    if (event.key !== 'Escape') return;
    event.preventDefault();
    review.moveTo(review.place.value?.word.index);
  }
  return (
    <span class="search" role="search">
      <input
        id="search"
        type="search"
        aria-label="Search"
        placeholder="Search"
        autocomplete="off"
        value={review.search.value}
        onInput={(event) => search(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      {review.search.value.trim() && (
        <Stepper review={review} noun="match" indexes={firstWords()} suffix="found" />
      )}
    </span>
  );
}

export function Toolbar({ workspace, review }: ReviewProps): JSX.Element {
  const { history } = review;
  function choose(choice: SaveChoice, button: HTMLElement): void {
    button.closest<HTMLElement>('[popover]')?.hidePopover();
    void workspace.attempt(() => save(workspace, review, choice));
  }
  return (
    <div class="toolbar">
      <Search review={review} />
      <Stepper review={review} noun="doubtful edit" indexes={review.doubtful.value} suffix="doubtful" />
      <span class="actions">
        <button disabled={!history.canUndo.value} onClick={() => review.moveTo(history.step(-1))}>
          Undo
        </button>
        <button disabled={!history.canRedo.value} onClick={() => review.moveTo(history.step(1))}>
          Redo
        </button>
      </span>
      <span class="actions last">
        <Menu label="Help">
          <p>
            Click a struck-out word to put it back, and again to remove it. Click any other word for its
            sentence's tree, where it can be removed too.
          </p>
          <dl>
            {BINDINGS.map(({ shown, help }) => (
              <>
                <dt>
                  <kbd>{shown}</kbd>
                </dt>
                <dd>{help}</dd>
              </>
            ))}
          </dl>
        </Menu>
        <Menu label="Settings">
          <SettingsForm workspace={workspace} />
        </Menu>
        {/* Browsers offer the clipboard only to pages from HTTPS or from this machine. */}
        {navigator.clipboard && (
          <button onClick={() => workspace.attempt(() => copy(workspace, review))}>Copy</button>
        )}
        <Menu label="Save" isPrimary>
          {saveChoices(review).map((choice) => (
            <button
              disabled={Boolean(choice.obstacle)}
              onClick={(event) => choose(choice, event.currentTarget)}
            >
              {choice.label}
              {choice.obstacle && `: ${choice.obstacle}`}
            </button>
          ))}
        </Menu>
      </span>
    </div>
  );
}
