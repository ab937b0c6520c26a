import { EDITED_LABEL, type Leaf, type Phrase, ROOT_LABEL, type Tree } from '../core/tree/tree.js';

/** Words with disfluency tags and no syntax, as a tree with an EDITED node over each run of reparandum words. */
export function treeOfTags(leaves: readonly Leaf[], isReparandum: readonly boolean[]): Phrase {
  const children: Tree[] = [];
  let run: Tree[] | undefined;
  leaves.forEach((leaf, position) => {
    if (!isReparandum[position]) run = undefined;
    else if (!run) children.push({ label: EDITED_LABEL, children: (run = []) });
    (run ?? children).push(leaf);
  });
  return { label: ROOT_LABEL, children };
}
