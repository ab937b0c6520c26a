// The user's decisions, with undo and redo.
import { computed, signal } from '@preact/signals';
import type { Decisions } from '../index.js';

interface Step {
  readonly decisions: Decisions;
  /** The word at which the step was taken. */
  readonly index?: number;
}

export class DecisionHistory {
  private readonly state;
  readonly decisions = computed((): Decisions => this.state.value.steps[this.state.value.at].decisions);
  readonly canUndo = computed((): boolean => this.state.value.at > 0);
  readonly canRedo = computed((): boolean => this.state.value.at < this.state.value.steps.length - 1);

  constructor(decisions: Decisions = new Map()) {
    this.state = signal({ steps: [{ decisions }] as readonly Step[], at: 0 });
  }

  push(decisions: Decisions, index: number): void {
    const { steps, at } = this.state.value;
    this.state.value = { steps: [...steps.slice(0, at + 1), { decisions, index }], at: at + 1 };
  }

  /** -1 undoes and 1 redoes. Returns the word that changed, if any did. */
  step(direction: -1 | 1): number | undefined {
    const { steps, at } = this.state.value;
    if (!steps[at + direction]) return undefined;
    this.state.value = { steps, at: at + direction };
    return steps[Math.max(at, at + direction)].index;
  }
}
