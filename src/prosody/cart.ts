// A classification tree (CART): binary splits that lower the Gini impurity most.

/** A number is split at a threshold, and a string on whether it is one value. */
export type Features = Readonly<Record<string, number | string>>;

export type Cart =
  | { readonly label: string; readonly probability: number }
  | { readonly feature: string; readonly value: number | string; readonly yes: Cart; readonly no: Cart };

export interface Sample {
  readonly features: Features;
  readonly label: string;
}

export interface CartOptions {
  /** No leaf holds fewer samples than this. */
  readonly minLeaf: number;
  readonly maxDepth?: number;
}

const passes = (found: number | string, value: number | string): boolean =>
  typeof value === 'number' ? (found as number) <= value : found === value;

/** The commonest label among the training samples that reached the same leaf, and its share of them. */
export function classify(tree: Cart, features: Features): Extract<Cart, { label: string }> {
  while ('feature' in tree) tree = passes(features[tree.feature], tree.value) ? tree.yes : tree.no;
  return tree;
}

/** Every sample must have the features of the first. */
export function growCart(samples: readonly Sample[], { minLeaf, maxDepth = 20 }: CartOptions): Cart {
  const labels = encode(samples.map(({ label }) => label));
  const columns = Object.keys(samples[0].features).map((feature) => ({
    feature,
    ...encode(samples.map(({ features }) => features[feature])),
  }));
  const labelCount = labels.values.length;

  const grow = (rows: number[], depth: number): Cart => {
    const totals = new Float64Array(labelCount);
    for (const row of rows) totals[labels.codes[row]]++;

    let best: { feature: string; value: number | string; purity: number } | undefined;
    const unsplit = purity(totals) + 1e-9;
    for (const { feature, values, codes } of depth < maxDepth ? columns : []) {
      const counts = new Float64Array(values.length * labelCount);
      for (const row of rows) counts[codes[row] * labelCount + labels.codes[row]]++;
      const yes = new Float64Array(labelCount);
      for (const [code, value] of values.entries()) {
        // Numbers come in rising order, so their counts accumulate.
        if (typeof value === 'string') yes.fill(0);
        for (let label = 0; label < labelCount; label++) yes[label] += counts[code * labelCount + label];
        const size = yes.reduce((sum, count) => sum + count);
        if (size < minLeaf || rows.length - size < minLeaf) continue;
        const after = purity(yes) + purity(totals.map((total, label) => total - yes[label]));
        if (after > (best?.purity ?? unsplit)) best = { feature, value, purity: after };
      }
    }

    if (!best) {
      const most = Math.max(...totals);
      return { label: labels.values[totals.indexOf(most)], probability: most / rows.length };
    }
    const { feature, value } = best;
    const side = (wanted: boolean): Cart =>
      grow(
        rows.filter((row) => passes(samples[row].features[feature], value) === wanted),
        depth + 1,
      );
    return { feature, value, yes: side(true), no: side(false) };
  };
  return grow([...samples.keys()], 0);
}

/** The size of a node less its size times its Gini impurity. */
function purity(counts: Float64Array): number {
  let size = 0;
  let squares = 0;
  for (const count of counts) {
    size += count;
    squares += count * count;
  }
  return squares / size;
}

function encode<Value extends number | string>(column: Value[]): { values: Value[]; codes: Int32Array } {
  const values = [...new Set(column)].sort((a, b) => (a < b ? -1 : 1));
  const codeOf = new Map(values.map((value, code) => [value, code]));
  return { values, codes: Int32Array.from(column, (value) => codeOf.get(value) as number) };
}
