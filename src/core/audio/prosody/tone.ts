/** ToBI's pitch accents, its phrase-final tones, and two labels for words that carry neither. */
export const TONES = ['H*', 'L*', 'L*+H', 'HL%', 'LL%', 'LH%', 'stressed', 'unstressed'] as const;
export type Tone = (typeof TONES)[number];
