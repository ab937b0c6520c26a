// Trees as the symbols of Vinyals et al. 2015: `(S (NP XX ) (VP XX ) )`. The root is left out.
import { isLeaf, ROOT_LABEL, type Leaf, type Phrase, type Tree } from './tree.js';

export const WORD_SYMBOL = 'XX';
export const CLOSE_SYMBOL = ')';

export function openSymbol(label: string): string {
  return `(${label}`;
}

export function linearise(root: Phrase): string[] {
  const symbolsOf = (tree: Tree): string[] =>
    isLeaf(tree)
      ? [WORD_SYMBOL]
      : [openSymbol(tree.label), ...tree.children.flatMap(symbolsOf), CLOSE_SYMBOL];
  return root.children.flatMap(symbolsOf);
}

export function delinearise(symbols: readonly string[], leaves: readonly Leaf[]): Phrase {
  const open: Tree[][] = [[]];
  let used = 0;
  for (const symbol of symbols) {
    const siblings = open[open.length - 1];
    if (symbol === WORD_SYMBOL) siblings.push(leaves[used++]);
    else if (symbol !== CLOSE_SYMBOL) {
      const children: Tree[] = [];
      siblings.push({ label: symbol.slice(1), children });
      open.push(children);
    } else if (open.length > 1 && siblings.length > 0) open.pop();
    else throw new Error('a bracket is closed that is empty or was never opened');
  }
  if (open.length > 1) throw new Error('a bracket is never closed');
  if (used !== leaves.length) throw new Error(`there are ${used} word symbols for ${leaves.length} words`);
  return { label: ROOT_LABEL, children: open[0] };
}
