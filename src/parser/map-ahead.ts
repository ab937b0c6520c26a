/**
 * Maps up to `ahead` items at once, and yields each result, in order, as soon as it is there.
 * Unlike `Readable.map`, it delivers everything that came before a failure.
 */
export async function* mapAhead<Item, Result>(
  source: AsyncGenerator<Item> | Iterator<Item>,
  ahead: number,
  map: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const take = async (): Promise<{ result: Result } | undefined> => {
    const next = await source.next();
    return next.done ? undefined : { result: await map(next.value) };
  };
  const start = (): ReturnType<typeof take> => {
    const taken = take();
    // A failure is reported when its turn comes.
    taken.catch(() => {});
    return taken;
  };
  const queue = Array.from({ length: ahead }, start);
  try {
    for (let taken; (taken = await queue.shift());) {
      queue.push(start());
      yield taken.result;
    }
  } finally {
    // Not awaited: the source may be waiting for input that never comes.
    Promise.resolve(source.return?.(undefined)).catch(() => {});
  }
}
