// A drawn tree whose nodes can be chosen with the mouse or the keyboard, and which can be saved.
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { drawTreeRowsSvg, drawTreeSvg, type TreeDrawing } from '../../core/output/drawing/tree-svg.js';
import { saveFile } from './save-file.js';

/** The text width of an A4 or letter page, at which the words are 10 points high. */
export const PAPER_WIDTH = 640;

export interface TreeNode {
  readonly kind: 'phrase' | 'leaf';
  /** A leaf's position, or a phrase's in `bracketsOf`; -1 for the root. */
  readonly index: number;
}

export interface NodeAction {
  readonly label: string;
  readonly run: () => void;
}

interface Props {
  readonly title: string;
  readonly fileName: string;
  /** The tree is drawn again whenever this is a new object. */
  readonly drawing: TreeDrawing;
  readonly width: number;
  readonly actionOf: (node: TreeNode) => NodeAction | undefined;
  readonly isPicked: (node: TreeNode) => boolean;
}

const STEPS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

function nodeOf({ dataset: { leaf, phrase, mark } }: SVGElement): TreeNode {
  return leaf ? { kind: 'leaf', index: Number(leaf) } : { kind: 'phrase', index: Number(phrase ?? mark) };
}

export function TreeFigure({ title, fileName, drawing, width, actionOf, isPicked }: Props): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  // The drawing escapes every word and label in it.
  const markup = useMemo(() => drawTreeRowsSvg({ ...drawing, maxWidth: width }).join(''), [drawing, width]);
  const all = (selector: string): SVGElement[] => [
    ...(holder.current?.querySelectorAll<SVGElement>(selector) ?? []),
  ];

  useLayoutEffect(() => {
    for (const element of all('[data-leaf], [data-phrase], [data-mark]')) {
      const node = nodeOf(element);
      element.classList.toggle('picked', isPicked(node));
      const action = element.dataset.mark ? undefined : actionOf(node);
      const attributes = { role: 'button', tabindex: '-1', 'aria-label': action?.label ?? '' };
      for (const [name, value] of Object.entries(attributes))
        if (action) element.setAttribute(name, value);
        else element.removeAttribute(name);
    }
    // The tree is one stop for Tab, and the arrow keys move inside it.
    all('[role=button]').at(0)?.setAttribute('tabindex', '0');
  });

  function run({ target }: Event): void {
    if ((target as Element).matches('[role=button], [data-mark]'))
      actionOf(nodeOf(target as SVGElement))?.run();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const buttons = all('[role=button]');
    if (event.key in STEPS) buttons[buttons.indexOf(event.target as SVGElement) + STEPS[event.key]]?.focus();
    else if (event.key === 'Enter' || event.key === ' ') run(event);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const save = (): void =>
    saveFile(`${fileName}.svg`, `${drawTreeSvg({ ...drawing, maxWidth: PAPER_WIDTH })}\n`);
  return (
    <figure class="tree">
      <figcaption>
        {title}
        <span class="save">
          <button class="link" aria-label={`Save SVG of ${title}`} onClick={save}>
            Save SVG
          </button>
        </span>
      </figcaption>
      <div
        class="drawing"
        ref={holder}
        onClick={run}
        onKeyDown={onKeyDown}
        dangerouslySetInnerHTML={{ __html: markup }}
      />
    </figure>
  );
}
