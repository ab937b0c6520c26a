const FILLED_PAUSE = /^(?:u+h+|u+h?m+|e+r+m*|e+h+m*|euh+)$/;

/** Whether a lower-case word is "uh", "um" or the like. */
export const isFilledPause = (word: string): boolean => FILLED_PAUSE.test(word);
