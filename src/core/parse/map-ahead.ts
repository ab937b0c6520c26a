/**
 * Maps up to `ahead` items at once, and yields each result, in order, as soon as it is there.
 * Unlike `Readable.map`, it delivers everything that came before a failure.
 */
export async function* mapAhead<Item, Result>(
  source: AsyncGenerator<Item> | Iterator<Item>,
  ahead: number,
  map: (item: Item) => Promise<Result>,
): AsyncGenerator<Result> {
  const queue: Promise<{ result: Result } | undefined>[] = [];
  // Stays true once the source has ended or failed.
  let isTaking = false;
  const take = async (): Promise<{ result: Result } | undefined> => {
    const next = await source.next();
    if (next.done) return undefined;
    isTaking = false;
    const result = map(next.value);
    fill();
    return { result: await result };
  };
  const fill = (): void => {
    if (isTaking || queue.length >= ahead) return;
    isTaking = true;
    const taken = take();
    // A failure is reported when its turn comes.
    taken.catch(() => {});
    queue.push(taken);
  };
  try {
    fill();
    for (let taken; (taken = await queue[0]);) {
      void queue.shift();
      fill();
      yield taken.result;
    }
  } finally {
    // Not awaited: the source may be waiting for input that never comes.
    Promise.resolve(source.return?.(undefined)).catch(() => {});
  }
}
