// Plays parts of the recording. Web Audio starts and stops on the sample, where an <audio> element is a word late.
const SAMPLE_RATE_HZ = 22_050;

export class Player {
  private context?: AudioContext;
  private source?: AudioBufferSourceNode;

  private constructor(private readonly sound: AudioBuffer) {}

  /** Undefined if this browser cannot decode the file. */
  static async load(file: File): Promise<Player | undefined> {
    const decoder = new OfflineAudioContext(1, 1, SAMPLE_RATE_HZ);
    return decoder.decodeAudioData(await file.arrayBuffer()).then(
      (sound) => new Player(sound),
      () => undefined,
    );
  }

  play(startSeconds: number, endSeconds: number, onEnd: () => void): void {
    this.stop();
    this.context ??= new AudioContext();
    this.source = new AudioBufferSourceNode(this.context, { buffer: this.sound });
    this.source.connect(this.context.destination);
    this.source.onended = onEnd;
    this.source.start(0, startSeconds, endSeconds - startSeconds);
  }

  stop(): void {
    this.source?.stop();
  }

  covers(startSeconds: number): boolean {
    return startSeconds >= 0 && startSeconds < this.sound.duration;
  }
}
