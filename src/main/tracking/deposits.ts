import { CausewayError } from '../../shared/errors.ts';
import { sameAddress } from '../../shared/token.ts';
import type { Change } from '../../shared/transfer/advance.ts';
import { awaitsDeposit, isOwn, type TransferRecord } from '../../shared/transfer/record.ts';
import type { ChainClient } from '../families/family.ts';
import { minedOf } from '../families/fate.ts';
import type { Mined } from '../families/reader.ts';
import type { PlainPayment } from '../families/sender.ts';
import { paidTo } from '../providers/plain-payments.ts';
import { absorb } from './absorb.ts';
import type { TrackingContext } from './context.ts';
import { foundChange } from './fates.ts';
import { trailOf } from './trails.ts';

interface Sighting {
  mined: Mined | null;
  /** What it asks for, which counts while it waits. */
  payments: PlainPayment[];
  change: Change;
}

async function sight({ look, reader, sender }: ChainClient, hash: string): Promise<Sighting | null> {
  if (look) {
    const fate = await look({ hash, sender: null, expiry: null });
    if (fate.state !== 'known' || fate.transaction.hash !== hash) return null;
    const payments = fate.transaction.intents.filter((intent) => intent.kind === 'payment');
    return { mined: minedOf(fate.transaction), payments, change: foundChange(fate.transaction) };
  }
  const head = await reader.height();
  const transaction = await reader.broadcast(hash, head);
  if (!transaction) return null;
  return {
    mined: transaction.height === null ? null : await reader.mined(hash, transaction.height),
    payments: [sender.paymentIn(transaction)].filter((payment) => payment !== null),
    change: { type: 'seen', hash, trail: trailOf(transaction, head) },
  };
}

async function paysDeposit(client: ChainClient, { deposit, token }: TransferRecord, { mined, payments }: Sighting) {
  if (!deposit || !token) return false;
  if (mined) return (await paidTo(client, mined, token.address, deposit.address, deposit.memo)) > 0n;
  return payments.some(
    ({ to, token: paid, memo }) =>
      sameAddress(to, deposit.address) &&
      sameAddress(paid, token.address) &&
      (!client.look || (deposit.memo ?? memo) === memo),
  );
}

/** Gives a record that waits for a deposit the transaction that paid it, once the chain bears that out. */
export async function attachDeposit(
  { ledger, chains }: Pick<TrackingContext, 'ledger' | 'chains'>,
  id: string,
  typed: string,
): Promise<void> {
  const record = ledger.require(id);
  const client = chains.client(record.chain);
  const family = chains.family(client.chain);
  const failed = (reason: string) => new CausewayError('invalidHash', `Validation failed: ${reason}.`);
  const hash = family.checkHash(typed.replace(/\s/g, ''));
  if (!hash) throw failed(`a transaction hash of ${client.chain.name} is ${family.hashFormat}`);
  if (record.hash === hash) return;
  if (!awaitsDeposit(record)) throw new CausewayError('notAllowed', 'This transfer is not waiting for a deposit.');

  const sighting = await sight(client, hash);
  if (!sighting) throw failed(`no node of ${client.chain.name} knows that transaction yet`);
  if (!(await paysDeposit(client, record, sighting))) {
    const withMemo = record.deposit?.memo ? ' with its memo' : '';
    throw failed(`that transaction pays no ${record.token?.symbol} to the deposit address${withMemo}`);
  }
  ledger.together(() => {
    if (!awaitsDeposit(ledger.require(id))) return;
    const holders = ledger.rows.withHash(record.chain, hash);
    if (holders.some(isOwn)) throw failed('that transaction belongs to another transfer');
    for (const holder of holders) absorb(ledger, id, holder);
    ledger.apply(id, sighting.change);
  });
}
