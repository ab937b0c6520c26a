export interface SvgFrame {
  readonly width: number;
  readonly height: number;
  /** Already escaped. */
  readonly title: string;
}

/** A whole SVG file, on white. */
export function svgDocument({ width, height, title }: SvgFrame, body: string): string {
  const [w, h] = [Math.ceil(width), Math.ceil(height)];
  return (
    `<svg xmlns="http://www.w3.org/2000/svg" width="${w}" height="${h}" viewBox="0 0 ${w} ${h}" role="img" ` +
    `font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#1c2230">` +
    `<title>${title}</title><rect width="${w}" height="${h}" fill="#fff"/>\n${body}</svg>\n`
  );
}
