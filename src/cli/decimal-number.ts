/** Reads an option's number, with a decimal point or comma. Anything else is NaN, which its own check refuses. */
export const decimalNumber = (text: string): number => Number(text.replace(',', '.') || NaN);
