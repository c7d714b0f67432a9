import { toDecimal } from '../../../shared/amounts/units.ts';
import type { Token } from '../../../shared/token.ts';
import { startedAt, type TransferRecord } from '../../../shared/transfer/record.ts';
import type { HistoryParts } from '../parts.ts';
import { arrivalPriceKey, DOLLAR_DECIMALS, worth } from './dollars.ts';
import type { PriceIdOf } from './price-ids.ts';

export type Unvalued = TransferRecord & { token: Token; amount: string };

/** It was sent, and its amount and time are known. One that was not signed here has a time only from its block. */
export function lacksValue(record: TransferRecord): record is Unvalued {
  const { valueUsd, kind, token, amount, hash, journal, mined } = record;
  if (valueUsd !== undefined || kind !== 'transfer' || !token || amount === null || hash === null) return false;
  return journal !== null || typeof mined?.time === 'number';
}

export interface Wanted {
  record: Unvalued;
  time: number;
  priceId: string;
  /** What it delivers, where that may be another asset, and has a price id. */
  arrival: { token: Token; priceId: string } | null;
}

/** The prices that these records need. One whose token has no price id needs none. */
export async function wantedFor(records: Unvalued[], priceIdOf: PriceIdOf): Promise<Wanted[]> {
  const wanted: Wanted[] = [];
  for (const record of records) {
    const priceId = await priceIdOf(record.chain, record.token);
    if (priceId === null) continue;
    const { payout, expected, toChain } = record;
    const token = (payout?.redeemable ? null : payout?.token) ?? expected?.token;
    const toId = token && toChain && token.symbol !== record.token.symbol ? await priceIdOf(toChain, token) : null;
    wanted.push({ record, time: startedAt(record), priceId, arrival: token && toId ? { token, priceId: toId } : null });
  }
  return wanted;
}

export interface Priced extends Wanted {
  price: number | null;
  arrivalPrice: number | null;
}

/** In one commit. A record that has changed while its price was fetched is left for its next turn. */
export function storeValues(
  { ledger, cache, clock }: Pick<HistoryParts, 'ledger' | 'cache' | 'clock'>,
  found: Priced[],
) {
  if (found.every(({ price }) => price === null)) return;
  ledger.together(() => {
    for (const { record, time, price, arrival, arrivalPrice } of found) {
      const now = ledger.rows.get(record.id);
      if (price === null || !now || !lacksValue(now)) continue;
      if (now.token.address !== record.token.address || startedAt(now) !== time) continue;
      if (arrival && arrivalPrice !== null) {
        cache.set(arrivalPriceKey(now.id, arrival.token), `${arrivalPrice}`, clock.now());
      }
      const valueUsd = toDecimal(worth(now.amount, now.token, price), DOLLAR_DECIMALS);
      ledger.apply(now.id, { type: 'valued', valueUsd });
    }
  });
}
