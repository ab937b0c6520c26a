export interface Decision {
  /** Of class 1 or 2. It can pass a half while class 0 is still the likeliest of the three. */
  readonly probability: number;
  readonly likeliest: number;
}

/** Bare punctuation and noise marks. */
export const NOT_SPOKEN: Decision = { probability: 0, likeliest: 0 };

/** From the probabilities of classes 0, 1 and 2, which start at `at`. */
export function decide(probabilities: ArrayLike<number>, at = 0): Decision {
  const [none, some, strong] = [probabilities[at], probabilities[at + 1], probabilities[at + 2]];
  return {
    probability: some + strong,
    likeliest: none >= Math.max(some, strong) ? 0 : 1 + Number(strong > some),
  };
}
