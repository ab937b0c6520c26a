// Trees drawn for a terminal.
import { columnsOf } from './columns.js';
import { isLeaf, type Phrase, type Tree } from '../../tree/tree.js';
import { printable } from './markup.js';
import { layOutTree, type PlacedNode, type TreeLayout } from './tree-layout.js';

export interface TextTreeOptions {
  /** The columns available. A tree that needs more is drawn as an outline. The default is 100. */
  readonly width?: number;
  /** Positions in `bracketsOf(tree)` to mark with stars. */
  readonly marked?: ReadonlySet<number>;
}

type LabelOf = (node: Pick<PlacedNode, 'tree' | 'index'>) => string;

const columnOf = (node: PlacedNode): number => Math.ceil(node.centre) - 1;

/** The line that joins a phrase to its children, and the column where it starts. */
function branch(node: PlacedNode): [number, string] {
  const own = columnOf(node);
  const below = new Set(node.children.map(columnOf));
  const [first, last] = [Math.min(own, ...below), Math.max(own, ...below)];
  if (first === last) return [own, '│'];
  let line = '';
  for (let column = first; column <= last; column++) {
    const pieces = column === first ? '─┌└├' : column === last ? '─┐┘┤' : '─┬┴┼';
    line += pieces[Number(below.has(column)) + 2 * Number(column === own)];
  }
  return [first, line];
}

function topDown({ nodes, leafDepth }: TreeLayout, labelOf: LabelOf): string[] {
  const rows = Array.from({ length: 2 * leafDepth + 2 }, () => ({ text: '', width: 0 }));
  // Nodes come parents first, so each row is written from left to right.
  const write = (rowIndex: number, column: number, text: string, width = text.length): void => {
    const row = rows[rowIndex];
    const gap = Math.max(column - row.width, 0);
    row.text += ' '.repeat(gap) + text;
    row.width += gap + width;
  };
  const centre = (row: number, node: PlacedNode, text: string): void => {
    const width = columnsOf(text);
    write(row, columnOf(node) - Math.floor((width - 1) / 2), text, width);
  };
  for (const node of nodes) {
    if (isLeaf(node.tree)) {
      for (let row = 2 * node.depth; row < 2 * leafDepth; row++) write(row, columnOf(node), '│');
      centre(2 * leafDepth, node, printable(node.tree.tag));
      centre(2 * leafDepth + 1, node, printable(node.tree.word));
    } else {
      centre(2 * node.depth, node, labelOf(node));
      if (node.children.length > 0) write(2 * node.depth + 1, ...branch(node));
    }
  }
  return rows.map(({ text }) => text);
}

/** One phrase a line. Unary chains, and phrases that hold only words, stay on their line. */
function outline(
  node: PlacedNode,
  labelOf: LabelOf,
  lead: string,
  indent: string,
  lines: string[],
): string[] {
  const wordOf = (tree: Tree): string => (isLeaf(tree) ? printable(`${tree.word}/${tree.tag}`) : '');
  const { tree, children } = node;
  if (isLeaf(tree)) lines.push(lead + wordOf(tree));
  else if (tree.children.every(isLeaf))
    lines.push(`${lead}${labelOf(node)}  ${tree.children.map(wordOf).join(' ')}`);
  else if (children.length === 1) outline(children[0], labelOf, `${lead}${labelOf(node)} ─ `, indent, lines);
  else {
    lines.push(lead + labelOf(node));
    children.forEach((child, position) => {
      const [joint, rail] = position === children.length - 1 ? ['└ ', '  '] : ['├ ', '│ '];
      outline(child, labelOf, indent + joint, indent + rail, lines);
    });
  }
  return lines;
}

/** The tree in box-drawing characters, with no newline at the end. */
export function drawTreeText(root: Phrase, { width = 100, marked }: TextTreeOptions = {}): string {
  const labelOf: LabelOf = ({ tree, index }) => {
    const label = printable(isLeaf(tree) ? tree.tag : tree.label);
    return !isLeaf(tree) && marked?.has(index) ? `*${label}*` : label;
  };
  const layout = layOutTree(root, (tree, index) => {
    const wordWidth = isLeaf(tree) ? columnsOf(printable(tree.word)) : 0;
    // An even width puts the centre between two columns, which leaves a space on the right.
    return 2 * Math.ceil((Math.max(columnsOf(labelOf({ tree, index })), wordWidth) + 1) / 2);
  });
  const lines =
    layout.width <= width ? topDown(layout, labelOf) : outline(layout.nodes[0], labelOf, '', '', []);
  return lines.join('\n');
}
