export interface SvgFrame {
  readonly width: number;
  readonly height: number;
  /** Already escaped. */
  readonly title: string;
  /** A drawing with links in it is a group, since the parts of an image cannot be reached. */
  readonly role?: 'img' | 'group';
}

/** A whole SVG file, on white. */
export function svgDocument({ width, height, title, role = 'img' }: SvgFrame, body: string): string {
  const [w, h] = [Math.ceil(width), Math.ceil(height)];
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${w}" height="${h}" viewBox="0 0 ${w} ${h}" role="${role}" ` +
    `font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#1c2230">` +
    `<title>${title}</title><rect width="${w}" height="${h}" fill="#fff"/>\n${body}</svg>\n`
  );
}

export interface Figure {
  readonly elements: string;
  readonly width: number;
  readonly height: number;
}

const MARGIN = 14;

/** One document with the figures one under another. */
export function stackFigures(figures: readonly Figure[], title: string): string {
  let [body, width, height] = ['', 2 * MARGIN, MARGIN];
  for (const figure of figures) {
    body += `<g transform="translate(${MARGIN} ${height})">${figure.elements}</g>\n`;
    width = Math.max(width, figure.width + 2 * MARGIN);
    height += Math.ceil(figure.height) + MARGIN;
  }
  return svgDocument({ width, height, title }, body);
}
