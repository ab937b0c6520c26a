// One predicted tree beside its gold tree, under the list of its errors.
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { leavesOf } from '../../../core/tree/tree.js';
import { type NodeAction, TreeFigure, type TreeNode } from '../../../web/ui/tree-figure.js';
import type { Answer } from '../report-data.js';

interface Props {
  readonly answer: Answer;
  /** For each of the answer's errors: its name in the address, and whether the filters ask about it. */
  readonly listed: readonly { name: string; type: string; isAsked: boolean }[];
  readonly fileName: string;
  readonly systemName: string;
  readonly picked: string | undefined;
  readonly width: number;
  readonly onPick: (error: string) => void;
}

const ROLES = ['gold', 'predicted'] as const;

export function AnswerView({
  answer,
  listed,
  fileName,
  systemName,
  picked,
  width,
  onPick,
}: Props): JSX.Element {
  const { errors, times } = answer;
  const holder = useRef<HTMLDivElement>(null);
  const drawings = useMemo(
    () =>
      ROLES.slice(0, errors.length > 0 ? 2 : 1).map((role) => ({
        tree: answer[role],
        times,
        role,
        marked: new Set(errors.flatMap((error) => error[role])),
      })),
    [answer],
  );
  const words = leavesOf(answer.gold).map(({ word }) => word);
  const pickedError = errors.find((_, index) => listed[index].name === picked);
  const toggle = (index: number): void => onPick(listed[index].name === picked ? '' : listed[index].name);

  useEffect(() => {
    // After a click on a bracket, that bracket is in view already and must stay under the pointer.
    if (!pickedError || holder.current?.querySelector('.trees :focus')) return;
    holder.current?.querySelector('.picked')?.scrollIntoView({ block: 'nearest' });
  }, [pickedError]);

  function figure(drawing: (typeof drawings)[number]): JSX.Element {
    const { role } = drawing;
    const actionOf = ({ kind, index }: TreeNode): NodeAction | undefined => {
      const at = kind === 'phrase' ? errors.findIndex((error) => error[role].includes(index)) : -1;
      if (at < 0) return undefined;
      return { label: `${listed[at].type}: ${errors[at].repair}`, run: () => toggle(at) };
    };
    const isPicked = ({ kind, index }: TreeNode): boolean =>
      pickedError !== undefined &&
      (kind === 'leaf'
        ? index >= pickedError.start && index < pickedError.end
        : pickedError[role].includes(index));
    const title = role === 'gold' ? 'Gold' : systemName;
    return (
      <TreeFigure
        {...{ title, drawing, width, actionOf, isPicked }}
        fileName={`${fileName}-${title.toLowerCase()}`}
      />
    );
  }

  return (
    <div ref={holder}>
      <ul>
        {errors.map(({ repair, start, end }, index) => (
          <li>
            <button
              class={listed[index].isAsked ? '' : 'unasked'}
              aria-pressed={listed[index].name === picked}
              onClick={() => toggle(index)}
            >
              <b>{listed[index].type}</b> {repair}: <i>{words.slice(start, end).join(' ')}</i>
            </button>
          </li>
        ))}
      </ul>
      <div class="trees">{drawings.map(figure)}</div>
    </div>
  );
}
