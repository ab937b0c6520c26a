// The child process that runs a worker thread's graphs: see remote-runtime.ts.
import mapValues from 'lodash-es/mapValues.js';
import { getRuntime, type Session } from '../core/tensor/runtime.js';
import type { Feeds } from '../core/tensor/values.js';
import { answerParent } from './child.js';
import type { HostReply, HostRequest } from './remote-runtime.js';
import './runtime.js';

const sessions = new Map<number, Session>();

async function perform(request: HostRequest): Promise<Feeds> {
  const { kind, session } = request;
  if (kind === 'run') {
    const outputs = await (sessions.get(session) as Session)(request.feeds);
    // A tensor's fields are getters, which would not cross to the parent.
    return mapValues(outputs, ({ dims, data }) => ({ dims, data }));
  }
  if (kind === 'create')
    sessions.set(session, await getRuntime().createSession(request.model, request.options));
  else sessions.delete(session);
  return {};
}

answerParent((request: HostRequest): Promise<HostReply> =>
  perform(request).then(
    (outputs) => ({ outputs }),
    (error: Error) => ({ error: error.message }),
  ),
);
