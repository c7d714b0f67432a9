import { isQueued } from '../../shared/import-queue.ts';
import { needsOf } from '../../shared/transfer/needs.ts';
import type { TransferRecord } from '../../shared/transfer/record.ts';
import { ChainWatcher } from './chain-watcher.ts';
import type { TrackingContext } from './context.ts';
import { Deadlines } from './deadlines.ts';
import { HashWatcher } from './hash-watcher.ts';
import { ImportQueue } from './import-queue.ts';
import { Registrar } from './registrar.ts';
import { StatusScheduler } from './status-scheduler.ts';

const MOST_VIEWS = 32;

/** Hands each record, at start and at every change, to whatever still has work to do for it. */
export class Tracker {
  readonly #context: TrackingContext;
  readonly #watchers = new Map<string, ChainWatcher | HashWatcher>();
  readonly #servers = new Map<string, { statuses: StatusScheduler; registrar: Registrar | undefined }>();
  readonly #views = new Map<string, string[]>();
  readonly #queue: ImportQueue;
  readonly #deadlines: Deadlines;
  readonly #unsubscribe: () => void;
  #onScreen = new Set<string>();

  constructor(context: TrackingContext) {
    this.#context = context;
    for (const [protocol, { server }] of context.followers) {
      if (!server) continue;
      const statuses = new StatusScheduler(context, server, (id) => this.#onScreen.has(id));
      const register = server.register?.bind(server);
      this.#servers.set(protocol, { statuses, registrar: register && new Registrar(context, register) });
    }
    this.#deadlines = new Deadlines(context);
    this.#queue = new ImportQueue(context, (record) => this.#update(record, false));
    this.#unsubscribe = context.ledger.subscribe(({ record, removed }) => {
      this.#queue.update(record, removed);
      this.#update(record, removed);
    });
    this.reload();
  }

  /** Takes up every stored record that has work left. Call it again when a chain has become readable. */
  reload(): void {
    for (const record of this.#context.ledger.rows.followed()) this.#update(record, false);
    this.#queue.reload();
  }

  focus(view: string, ids: string[]): void {
    this.#views.delete(view);
    if (ids.length > 0) this.#views.set(view, ids);
    // A window that was closed never takes its view back.
    for (const oldest of this.#views.keys().take(Math.max(0, this.#views.size - MOST_VIEWS)))
      this.#views.delete(oldest);
    const before = this.#onScreen;
    this.#onScreen = new Set([...this.#views.values()].flat());
    for (const id of before.symmetricDifference(this.#onScreen)) {
      const record = this.#context.ledger.rows.get(id);
      if (record && isQueued(record)) this.#update(record, false);
    }
    for (const { statuses } of this.#servers.values()) statuses.screenChanged();
  }

  /** Starts nothing new, and resolves once what is under way has ended and the cursors are stored. */
  async stop(): Promise<void> {
    const parts = [...this.#servers.values()].flatMap(({ statuses, registrar }) => [
      statuses,
      ...(registrar ? [registrar] : []),
    ]);
    this.#unsubscribe();
    await Promise.allSettled(
      [this.#queue, this.#deadlines, ...parts, ...this.#watchers.values()].map((part) => part.stop()),
    );
  }

  /** A record that its provider cannot read, from a file or damaged on disk, must not stop the others from being followed. */
  #update(record: TransferRecord, removed: boolean): void {
    try {
      this.#handOut(record, removed);
    } catch (error) {
      this.#context.log.error({ transfer: record.id, err: error }, 'A record cannot be followed');
    }
  }

  #handOut(record: TransferRecord, removed: boolean): void {
    const isWaiting = isQueued(record) && !this.#queue.hasTurn(record) && !this.#onScreen.has(record.id);
    const needs = removed || isWaiting ? null : needsOf(record);
    if (needs?.source || needs?.sourceAnchor) this.#watch(record.chain);
    if (record.toChain && (needs?.arrival || needs?.payoutAnchor)) this.#watch(record.toChain);
    for (const watcher of this.#watchers.values()) watcher.update(record, needs);
    this.#deadlines.update(record, needs?.status === true);
    for (const [protocol, { statuses, registrar }] of this.#servers) {
      statuses.update(record, record.protocol === protocol && needs?.status === true);
      registrar?.update(record, record.protocol === protocol && needs?.registration === true);
    }
  }

  #watch(chain: string): void {
    if (this.#watchers.has(chain) || !this.#context.chains.canRead(chain)) return;
    const { look } = this.#context.chains.client(chain);
    this.#watchers.set(
      chain,
      look ? new HashWatcher(this.#context, chain, look) : new ChainWatcher(this.#context, chain),
    );
  }
}
