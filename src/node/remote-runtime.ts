// The runtime for worker threads. onnxruntime-node 1.17 can be loaded by only one thread of a process, so each
// worker thread keeps it in a child process, which gives the same results as the main thread gets.
import type { RuntimeOptions, Session } from '../core/tensor/runtime.js';
import type { Feeds } from '../core/tensor/values.js';
import { Child } from './child.js';

export type HostRequest = { readonly session: number } & (
  | { readonly kind: 'create'; readonly model: Uint8Array; readonly options: RuntimeOptions }
  | { readonly kind: 'run'; readonly feeds: Feeds }
  | { readonly kind: 'free' }
);
export type HostReply = { readonly outputs: Feeds } | { readonly error: string };

class Host {
  death?: string;
  private sessionCount = 0;
  /** The host answers in the order of the requests. */
  private readonly waiting: ((reply: HostReply) => void)[] = [];
  private readonly unused = new FinalizationRegistry<number>((session) => {
    this.ask({ kind: 'free', session }).catch(() => {});
  });
  private readonly child: Child<HostReply> = new Child('runtime-host', [], {
    onMessage: (reply) => {
      this.waiting.shift()?.(reply);
      this.child.setBusy(this.waiting.length > 0);
    },
    onDeath: (cause) => {
      const error = (this.death = `load the model again, because the process that ran it ${cause}`);
      for (const settle of this.waiting.splice(0)) settle({ error });
    },
  });

  async createSession(model: Uint8Array, options: RuntimeOptions): Promise<Session> {
    const session = this.sessionCount++;
    await this.ask({ kind: 'create', session, model, options });
    const run: Session = (feeds) => this.ask({ kind: 'run', session, feeds });
    this.unused.register(run, session);
    return run;
  }

  private async ask(request: HostRequest): Promise<Feeds> {
    if (this.death) throw new Error(this.death);
    this.child.setBusy(true);
    this.child.send(request);
    const reply = await new Promise<HostReply>((resolve) => this.waiting.push(resolve));
    if ('error' in reply) throw new Error(reply.error);
    return reply.outputs;
  }
}

let host: Host | undefined;

export function createRemoteSession(model: Uint8Array, options: RuntimeOptions): Promise<Session> {
  if (!host || host.death) host = new Host();
  return host.createSession(model, options);
}
