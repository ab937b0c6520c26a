/** The static page has its own copy, and the service answers with another. */
export const HOST_FILE = 'host.json';

export interface ServiceLimits {
  readonly maxBodyBytes: number;
  readonly maxAudioMinutes: number;
}

/** What is behind the page. Only the service can align. */
export interface Host {
  readonly service: ServiceLimits | null;
}
