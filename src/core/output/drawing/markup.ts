/** Control characters would drive a terminal, and XML forbids them, so they are shown as U+FFFD. */
export const printable = (text: string): string =>
  text.replace(/[\t\n\r]/g, ' ').replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, '\uFFFD');

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

/** Text that stays text in HTML and SVG, between tags or in a quoted attribute. */
export const escapeMarkup = (text: string): string =>
  /^[\w $-]*$/.test(text) ? text : printable(text).replace(/[&<>"']/g, (character) => ENTITIES[character]);

/** A coordinate, kept short. */
export const px = (value: number): number => Math.round(value * 10) / 10;
