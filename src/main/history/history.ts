import type { CheckedInput, Output } from '../../shared/api/contract.ts';
import { present } from '../../shared/transfer/present.ts';
import type { TransferRecord } from '../../shared/transfer/record.ts';
import type { Transfer } from '../../shared/transfer/transfer.ts';
import type { Clock } from '../net/clock.ts';
import type { Ledger } from '../store/ledger.ts';
import { parseStored } from '../store/stored-json.ts';
import { all, type Filter, hasText, inGroups, inPeriod, searchOf, WITH_GROUP } from './conditions.ts';
import { findPage } from './pages.ts';
import { countMatches, facetsOf } from './totals.ts';

type Query = CheckedInput<'transfers.list'>;

/** Reads stored records. It uses no network. */
export class History {
  readonly #ledger: Ledger;
  readonly #clock: Clock;

  constructor(ledger: Ledger, clock: Clock) {
    this.#ledger = ledger;
    this.#clock = clock;
  }

  #present(records: TransferRecord[]): Transfer[] {
    const now = this.#clock.now();
    return records.map((record) => present(record, now));
  }

  get(id: string): Transfer {
    return present(this.#ledger.require(id), this.#clock.now());
  }

  siblings(id: string): Transfer[] {
    const record = this.#ledger.require(id);
    return this.#present(record.hash === null ? [record] : this.#ledger.rows.withHash(record.chain, record.hash));
  }

  events(id: string): Output<'transfers.events'> {
    this.#ledger.require(id);
    return this.#ledger.rows.events(id).map(({ at, text }) => ({ at: new Date(at).toISOString(), text }));
  }

  list({ sort, descending, limit, offset, count, ...filter }: Query): Output<'transfers.list'> {
    const { rows } = this.#ledger;
    const page = findPage(rows.sql, filter, { sort, descending, limit, offset });
    return {
      transfers: this.#present(page.flatMap((seq) => rows.select('seq = ?', seq))),
      total: count ? this.total(filter) : null,
    };
  }

  total(filter: Filter): number {
    return countMatches(this.#ledger.rows.sql, filter);
  }

  facets(): Output<'transfers.facets'> {
    return facetsOf(this.#ledger.rows.sql);
  }

  /** In the order of `createdAt`, which never changes, so writes between batches skip and repeat nothing. */
  *batches(filter: Filter, size: number): Generator<TransferRecord[]> {
    const { sql } = this.#ledger.rows;
    const matches = all(inGroups(filter), inPeriod(filter), hasText(searchOf(filter)));
    const next = `SELECT t.created_at, t.seq, t.record FROM transfers t INDEXED BY transfers_by_created ${WITH_GROUP}
      WHERE (t.created_at, t.seq) > (?, ?) AND ${matches.text} ORDER BY t.created_at, t.seq LIMIT ?`;
    for (let after = [Number.MIN_SAFE_INTEGER, 0]; ; ) {
      const batch = sql(next).raw().all(after, matches.values, size) as [number, number, string][];
      const last = batch.at(-1);
      if (!last) return;
      after = [last[0], last[1]];
      yield batch.map(([, , json]) => parseStored(json) as TransferRecord);
    }
  }

  inFlight(): Transfer[] {
    return this.#present(this.#ledger.rows.select('in_flight ORDER BY started_at DESC'));
  }

  count(): Output<'transfers.count'> {
    const { rows } = this.#ledger;
    return { inFlight: rows.count('in_flight'), needUser: rows.count('in_flight AND action IS NOT NULL') };
  }
}
