import stringWidth from 'string-width';

/** The terminal columns that text takes. Nearly every word is ASCII, and measuring the rest is slow. */
export const columnsOf = (text: string): number =>
  /^[ -~─-┼]*$/.test(text) ? text.length : stringWidth(text);
