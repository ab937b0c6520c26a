export const lettersOf = (word: string): string => word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
export const hasLetters = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);
