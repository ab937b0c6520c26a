import * as z from 'zod/mini';

/** A tool's description, with no unknown key. Its kind is checked first, so that another tool's model is called that. */
export function ofKind<Kind extends string, Shape extends z.core.$ZodShape>(
  name: Kind,
  command: string,
  shape: Shape,
): z.ZodMiniType<{ kind: Kind } & z.output<z.ZodMiniObject<Shape>>> {
  const kind = z.literal(name, `this is not a model for \`prosody ${command}\``);
  return z.pipe(z.looseObject({ kind }), z.strictObject({ kind, ...shape }) as never);
}
