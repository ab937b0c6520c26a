// What a batch of sentences should be labelled with. Whatever is unknown gets the weight 0.
import sumBy from 'lodash-es/sumBy.js';
import type { Example } from './corpora/example.js';
import { stepIds, writeStepIds } from '../core/model/attention.js';
import type { Utterance } from '../core/model/analysis.js';
import type { ModelConfig } from '../core/model/config.js';
import { EMPTY_DERIVATION, extend, symbolsOf } from '../core/model/derivation.js';
import { WORD_LABELS, WRITING_LABELS } from '../core/model/heads.js';
import { floats, integers, type Feeds } from '../core/tensor/values.js';
import { chainsOf, labelsOfChain } from '../core/tree/chains.js';
import { linearise, openSymbol } from '../core/tree/linearise.js';
import { EDITED_LABEL, leavesOf, type Bracket } from '../core/tree/tree.js';

const LABEL_WEIGHTS = {
  reparandum: 3,
  filler: 0.3,
  marker: 0.5,
  interruption: 0.3,
  repair: 0.3,
  question: 0.3,
};
const TAG_WEIGHT = 0.5;
const EDITING_TERM_WEIGHT = 1.5;

/** One rare, deep tree would add steps for its whole batch. */
const symbolLimit = (length: number): number => 3 * length + 6;

function idsOf(names: readonly string[]): Map<string, number> {
  return new Map(names.map((name, id) => [name, id]));
}

/** How each token was written, from the rows that `teaches` accepts. A capital that opens a sentence says nothing of its word. */
export function writingTargets<Item extends Utterance>(
  items: readonly Item[],
  length: number,
  teaches: (item: Item) => boolean,
): Feeds {
  const [writing, writingWeights] = [0, 1].map(() => floats(items.length, length, WRITING_LABELS.length));
  items.forEach((item, row) => {
    if (!teaches(item)) return;
    item.tokens.forEach(({ punctuation, dashed, capitalised, inCapitals }, position) => {
      const opensSentence =
        position === 0 ||
        /[.?]/.test(item.tokens[position - 1].punctuation) ||
        item.tokens[position - 1].dashed;
      const values = {
        comma: punctuation === ',' && !dashed,
        questionMark: punctuation === '?',
        capitalised,
        inCapitals,
      };
      WRITING_LABELS.forEach((name, label) => {
        const slot = (row * length + position) * WRITING_LABELS.length + label;
        writing.data[slot] = Number(values[name] ?? 0);
        writingWeights.data[slot] = name === 'capitalised' && opensSentence ? 0 : 1;
      });
    });
  });
  return { writing, writingWeights };
}

export class Targets {
  private readonly ids: Record<'tags' | 'chains' | 'symbols', Map<string, number>>;

  constructor({ tags, chains, labels }: ModelConfig) {
    this.ids = { tags: idsOf(tags), chains: idsOf(chains), symbols: idsOf(symbolsOf(labels)) };
  }

  /** In each sentence, taking a fluent word for a reparandum costs its `lostWordCosts` times the opposite error. */
  words(
    examples: readonly Example[],
    length: number,
    lostWordCosts: readonly (number | undefined)[] = [],
  ): Feeds {
    const [labels, labelWeights] = [0, 1].map(() => floats(examples.length, length, WORD_LABELS.length));
    const [tags, tagWeights] = [integers(examples.length, length), floats(examples.length, length)];
    const [editingTerms, editingTermWeights] = [0, 1].map(() => floats(examples.length, length, 1));
    examples.forEach((example, row) => {
      const { editingTerm, reparandum } = example.labels;
      editingTerms.data.set(editingTerm ?? [], row * length);
      // Files from before this label know of editing terms only that a fluent sentence has none.
      if (editingTerm ?? reparandum?.every((value) => value === 0))
        editingTermWeights.data.fill(EDITING_TERM_WEIGHT, row * length, row * length + example.tokens.length);
      WORD_LABELS.forEach((name, label) => {
        const values = name === 'question' ? example.question : example.labels[name];
        if (values === undefined) return;
        for (let position = 0; position < example.tokens.length; position++) {
          const slot = (row * length + position) * WORD_LABELS.length + label;
          const value = typeof values === 'number' ? values : values[position];
          const weight = value + (1 - value) * (name === 'reparandum' ? (lostWordCosts[row] ?? 1) : 1);
          labels.data[slot] = value / weight;
          labelWeights.data[slot] = weight * LABEL_WEIGHTS[name];
        }
      });
      if (!example.tree) return;
      leavesOf(example.tree).forEach(({ tag }, position) => {
        tags.data[row * length + position] = this.ids.tags.get(tag) ?? 0;
        tagWeights.data[row * length + position] = TAG_WEIGHT;
      });
    });
    return { labels, labelWeights, tags, tagWeights, editingTerms, editingTermWeights };
  }

  chart(examples: readonly Example[], length: number): Feeds {
    const [brackets, bracketWeights] = [0, 1].map(() => floats(examples.length, length, length));
    const spansOf = examples.map(({ tree, softBrackets }): readonly (Bracket & { probability?: number })[] =>
      tree ? (softBrackets ?? chainsOf(tree)) : [],
    );
    const capacity = Math.max(1, sumBy(spansOf, 'length'));
    const [spanFirsts, spanLasts, chains] = [0, 1, 2].map(() => integers(capacity));
    const chainWeights = floats(capacity);
    let count = 0;
    examples.forEach(({ tokens, tree }, row) => {
      if (!tree) return;
      for (let first = 0; first < tokens.length; first++) {
        const offset = (row * length + first) * length;
        bracketWeights.data.fill(1, offset + first, offset + tokens.length);
      }
      for (const { label, start, end, probability = 1 } of spansOf[row]) {
        brackets.data[(row * length + start) * length + end - 1] += probability;
        const chain = this.ids.chains.get(label) ?? this.ids.chains.get(labelsOfChain(label)[0]);
        if (chain === undefined) continue;
        spanFirsts.data[count] = row * length + start;
        spanLasts.data[count] = row * length + end - 1;
        chains.data[count] = chain;
        chainWeights.data[count++] = probability;
      }
    });
    // Rounded probabilities can add up to more than 1, and the loss would then have no minimum.
    for (let span = 0; span < count; span++) {
      const cell = spanFirsts.data[span] * length + (spanLasts.data[span] % length);
      brackets.data[cell] = Math.min(1, brackets.data[cell]);
    }
    return { brackets, bracketWeights, spanFirsts, spanLasts, chains, chainWeights };
  }

  /** Each is [steps, sentences, …]. */
  attention(examples: readonly Example[], paddedLength: number): Feeds {
    const derivations = examples.map(({ tree }) =>
      tree ? linearise(tree).slice(0, symbolLimit(paddedLength)) : [],
    );
    const [steps, rows] = [Math.max(1, ...derivations.map(({ length }) => length)), examples.length];
    const ids = stepIds(steps, rows);
    const [symbols, symbolWeights] = [integers(steps, rows), floats(steps, rows)];
    const editedSymbol = this.ids.symbols.get(openSymbol(EDITED_LABEL)) as number;
    examples.forEach(({ tokens: { length } }, row) => {
      let derivation = EMPTY_DERIVATION;
      derivations[row].forEach((name, step) => {
        const slot = step * rows + row;
        writeStepIds(ids, derivation, { slot, row, length, paddedLength });
        symbols.data[slot] = this.ids.symbols.get(name) as number;
        symbolWeights.data[slot] = 1;
        derivation = extend(derivation, symbols.data[slot], editedSymbol);
      });
    });
    return { ...ids, symbols, symbolWeights };
  }
}
