import type { Change } from '../../shared/transfer/advance.ts';
import { awaitsDeposit, CLOCK_TOLERANCE_MS, type TransferRecord } from '../../shared/transfer/record.ts';
import type { TrackingContext } from './context.ts';
import { Loop } from './loop.ts';

const LOOK_MS = 1000;

type Order = Pick<TransferRecord, 'protocol' | 'deposit'>;

/** What the clocks say of an order's deadline, if that differs from what its record holds. */
function verdictOn({ clock, serverClocks }: TrackingContext, { protocol, deposit }: Order): Change | null {
  if (!deposit) return null;
  const error = serverClocks.error(protocol);
  const latest = serverClocks.latest(protocol);
  // Readings differ by a second or so, which must not turn a verdict back and forth.
  const tolerance = deposit.wrongClock ? CLOCK_TOLERANCE_MS / 2 : CLOCK_TOLERANCE_MS;
  const isWrong = Math.abs(error ?? clock.now() - latest) > tolerance;
  const time = isWrong && error !== null ? clock.now() - error : latest;
  if (time >= deposit.deadline) return deposit.lapsed ? null : { type: 'lapsed' };
  if (deposit.lapsed && time >= deposit.deadline - tolerance) return null;
  // Only a server's fresh word gives an address back: a clock that returns may do so after a sleep of any length.
  const mayChange = error !== null || (isWrong && !deposit.lapsed);
  const isNews = deposit.lapsed || isWrong !== (deposit.wrongClock === true);
  return mayChange && isNews ? { type: 'clockChecked', isWrong } : null;
}

/** Withdraws deposit addresses when their time is up by any witness, and for as long as this computer's clock is wrong. */
export class Deadlines {
  readonly #context: TrackingContext;
  readonly #orders = new Map<string, Order>();
  readonly #loop: Loop;
  #lookedAt = -Infinity;

  constructor(context: TrackingContext) {
    this.#context = context;
    this.#loop = new Loop(context.clock, {
      delay: () => (this.#orders.size > 0 ? Math.max(0, this.#lookedAt + LOOK_MS - context.clock.elapsed()) : null),
      step: () => this.#step(),
    });
  }

  update(record: TransferRecord, isFollowed: boolean): void {
    const { id, protocol, deposit } = record;
    if (!isFollowed || !awaitsDeposit(record)) return void this.#orders.delete(id);
    this.#orders.set(id, { protocol, deposit });
    this.#loop.poke();
  }

  stop(): Promise<void> {
    return this.#loop.stop();
  }

  #step(): void {
    const { ledger, clock, log } = this.#context;
    this.#lookedAt = clock.elapsed();
    try {
      for (const [id, order] of this.#orders) {
        const change = verdictOn(this.#context, order);
        if (change) ledger.apply(id, change);
      }
    } catch (error) {
      log.error({ err: error }, "An order's deadline was not stored");
    }
  }
}
