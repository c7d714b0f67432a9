import { CausewayError } from '../../../shared/errors.ts';
import type { Connection, ConnectOptions } from '../connection/connect.ts';
import { unlessAborted } from '../waiting.ts';
import type { Output } from './output.ts';

export interface GlobalOptions {
  network?: string;
  dataDir?: string;
  offline?: boolean;
}

/** Ends a command with exit code 3. */
export class TimedOut extends Error {}

/** What a command is given, and what must be closed after it. */
export class Context {
  readonly options: GlobalOptions = {};
  readonly output: Output;
  /** Aborted by Ctrl-C, by SIGTERM, or when nobody reads the output any more. */
  readonly stop: AbortSignal;
  readonly #cleanUps: ((hurry: AbortSignal) => Promise<void>)[] = [];

  constructor(output: Output, stop: AbortSignal) {
    this.output = output;
    this.stop = stop;
  }

  async connect(extra: Pick<ConnectOptions, 'brief' | 'beforeEngine'> = {}): Promise<Connection> {
    const { connect } = await import('../connection/connect.ts');
    const connection = await connect({ ...this.options, ...extra });
    this.onClose((hurry) => connection.close(hurry));
    connection.subscribe(
      (event) => event.type === 'unstored' && this.output.say(`Tracking could not save its progress. ${event.message}`),
    );
    return connection;
  }

  /** For work that is of no use half done. */
  async finish<T extends object | string>(work: Promise<T>): Promise<T> {
    const result = await unlessAborted(this.stop, work);
    if (result === undefined) throw new CausewayError('declined', 'Stopped before it was done.');
    return result;
  }

  onClose(cleanUp: (hurry: AbortSignal) => Promise<void>): void {
    this.#cleanUps.push(cleanUp);
  }

  async close(hurry: AbortSignal): Promise<void> {
    for (const cleanUp of this.#cleanUps.splice(0)) await cleanUp(hurry);
  }
}
