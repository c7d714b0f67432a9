import { fromDecimal } from '../../../shared/amounts/units.ts';
import type { Overview } from '../../../shared/api/overview.ts';
import type { TransferRecord } from '../../../shared/transfer/record.ts';
import { STATES, type State } from '../../../shared/transfer/transfer.ts';
import type { Cache } from '../../store/cache.ts';
import { parseStored } from '../../store/stored-json.ts';
import { DOLLAR_DECIMALS } from './dollars.ts';
import { feeOf } from './fee.ts';
import { Tallies, Tally } from './tally.ts';

const MOST_ROUTES = 100;
/** For a transfer that was added later than this, the timeline tells when it was looked up, not when it arrived. */
const WATCHED_WITHIN_MS = 30_000;

export interface Row {
  state: State;
  startedAt: number;
  seconds: number | null;
  seenPaidAt: number | null;
  record: string;
}

/** Those that arrived, and those that were sent and have not ended or still need the user. `+` keeps it to `seq`. */
export const COUNTED_ROWS = `
  SELECT state, started_at AS startedAt, seconds_to_arrive AS seconds, record,
    CASE WHEN seconds_to_arrive IS NULL AND created_at - started_at <= ${WATCHED_WITHIN_MS} THEN (
      SELECT max(at) FROM transfer_events
      WHERE transfer = seq AND (text GLOB '* paid in block *' OR text GLOB 'Delivered in block *')
    ) END AS seenPaidAt
  FROM transfers
  WHERE seq > ? AND seq <= ? AND +kind = 'transfer' AND +protocol IS NOT NULL
    AND (+state = 'arrived' OR (+in_flight AND +state NOT IN ('unchecked', 'signing', 'awaiting-deposit')))`;

type RouteKey = [fromChain: string, toChain: string | null, protocol: string | null];

/** From block to block, or else until the payment was seen. */
function secondsOf({ seconds, seenPaidAt, startedAt }: Row, { mined }: TransferRecord): number | null {
  if (seconds !== null) return Math.round(seconds);
  if (seenPaidAt === null || seenPaidAt < startedAt) return null;
  const from = mined?.time && mined.time <= seenPaidAt ? Math.max(mined.time, startedAt) : startedAt;
  return Math.round((seenPaidAt - from) / 1000);
}

/** The figures of some rows. */
export class Summary {
  readonly #routes = new Tallies<string>();
  readonly #months = new Tallies<string>();
  readonly #inFlight = new Tallies<State>();

  add(row: Row, cache: Cache): void {
    const { state, startedAt } = row;
    const record = parseStored(row.record) as TransferRecord;
    const value = record.valueUsd === undefined ? null : fromDecimal(record.valueUsd, DOLLAR_DECIMALS);
    const hasArrived = state === 'arrived';
    const fee = hasArrived && value !== null ? feeOf(record, value, cache) : null;
    const entry = { value, hasArrived, fee, seconds: hasArrived ? secondsOf(row, record) : null };
    this.#routes.of(JSON.stringify([record.chain, record.toChain, record.protocol] satisfies RouteKey)).add(entry);
    this.#months.of(new Date(startedAt).toISOString().slice(0, 7)).add(entry);
    if (!hasArrived) this.#inFlight.of(state).add(entry);
  }

  merge(other: Summary): void {
    this.#routes.merge(other.#routes);
    this.#months.merge(other.#months);
    this.#inFlight.merge(other.#inFlight);
  }

  overview(): Overview {
    const sum = (tallies: Iterable<Tally>) => {
      const total = new Tally();
      for (const tally of tallies) total.merge(tally);
      return total;
    };
    const routes = [...this.#routes]
      .sort(([, left], [, right]) => Number(right.value - left.value) || right.count - left.count)
      .slice(0, MOST_ROUTES)
      .map(([key, tally]) => {
        const [fromChain, toChain, protocol] = JSON.parse(key) as RouteKey;
        return { fromChain, toChain, protocol, ...tally.figures() };
      });
    const months = [...this.#months]
      .sort(([left], [right]) => left.localeCompare(right, 'en'))
      .map(([month, tally]) => ({ month, ...tally.figures() }));
    const states = STATES.flatMap((state) => {
      const tally = this.#inFlight.get(state);
      return tally ? [{ state, ...tally.worth() }] : [];
    });
    return {
      total: sum(this.#months.values()).figures(),
      inFlight: { ...sum(this.#inFlight.values()).worth(), states },
      routes,
      routeCount: this.#routes.size,
      months,
    };
  }
}
