import { randomUUID } from 'node:crypto';
import type { Output } from '../../../shared/api/contract.ts';
import type { OperatorList } from '../../../shared/api/operator-history.ts';
import { messageOf } from '../../../shared/errors.ts';
import { addressKey } from '../../../shared/token.ts';
import { needsOf } from '../../../shared/transfer/needs.ts';
import { isUnexplained, newRecord } from '../../../shared/transfer/record.ts';
import { hashOn } from '../../providers/deposit-route.ts';
import type { HistoryParts } from '../parts.ts';
import { chainNamed, PAGE_SIZE, type Row, type Source } from './source.ts';

const MOST_PAGES = 100;
const UNREADABLE = 'The server listed rows that cannot be read. They were left out.';
const UNCONFIRMED = 'The server listed transactions that the chain does not bear out. They were left out.';
const TOO_LONG = "Only the newest 10,000 rows of an account are read from the server's history.";

type Outcome = Output<'history.merge'>;

/** `hasWaiting`: some rows have to be read again. */
type Reading = Outcome & { hasWaiting: boolean };

/**
 * What a row can do: be added, explain a bare hash in which the chain showed no bridge, or wait until the chain has been
 * asked for that hash. It changes no other record.
 */
function useOf({ ledger: { rows } }: HistoryParts, row: Row, chain: string, hash: string) {
  const [stored] = rows.withHash(chain, hash);
  const isOwned = () => row.isOwned?.(chain) === true;
  if (!stored) return rows.withAlias(chain, hash).length > 0 || isOwned() ? null : 'add';
  if (!row.facts || stored.protocol !== null || isOwned()) return null;
  if (isUnexplained(stored)) return stored;
  return needsOf(stored).source && stored.lookup !== 'missing' ? 'wait' : null;
}

/** The rows that tell something new. One with no hash, or of a chain that cannot be read, cannot be checked. */
function newAmong(parts: HistoryParts, rows: (Row | null)[], reading: Reading) {
  return rows.flatMap((row) => {
    const chain = row && chainNamed(parts.chains, row.chain);
    if (row && (row.hash === '' || !chain || !parts.chains.canRead(chain))) return [];
    const hash = row && chain && hashOn(parts.chains, chain, row.hash);
    if (!row || !chain || !hash) {
      reading.problems.push(UNREADABLE);
      return [];
    }
    const use = useOf(parts, row, chain, hash);
    if (use === 'wait') reading.hasWaiting = true;
    return use === null || use === 'wait' ? [] : [{ row, chain, hash }];
  });
}

async function mergePage(parts: HistoryParts, source: Source, rows: (Row | null)[], reading: Reading): Promise<void> {
  const { ledger, clock } = parts;
  const checked = await Promise.all(
    newAmong(parts, rows, reading).map(async ({ row, chain, hash }) => {
      try {
        const facts = await row.facts?.(chain, hash);
        if (facts === 'later') reading.hasWaiting = true;
        else if (facts === null) reading.problems.push(UNCONFIRMED);
        else return [{ row, chain, hash, facts }];
      } catch (error) {
        reading.problems.push(messageOf(error));
      }
      return [];
    }),
  );
  ledger.together(() => {
    for (const { row, chain, hash, facts } of checked.flat()) {
      // It may have been stored while the chain was read, or be listed twice.
      const use = useOf(parts, row, chain, hash);
      if (use === 'wait') reading.hasWaiting = true;
      else if (use === 'add') {
        // Tracking does not time a pool transaction.
        const createdAt = facts?.identity.pool ? Math.min(facts.minedAt, clock.now()) : clock.now();
        ledger.add(newRecord({ id: randomUUID(), chain, hash, createdAt, ...facts?.identity }), source.timeline);
        reading.added += 1;
      } else if (use && facts) ledger.apply(use.id, { type: 'identified', ...facts });
    }
  });
}

/** New rows come first, so after one whole reading only as many are read as the list has grown by, and a page at least. */
async function mergeAccount(parts: HistoryParts, list: OperatorList, source: Source, account: string) {
  const { cache, clock, closing } = parts;
  const outcome: Reading = { added: 0, problems: [], hasWaiting: false };
  const key = `operator-history ${list} ${account}`;
  const readBefore = Number(cache.get(key)?.value ?? 0);
  try {
    for (let index = 0; index < MOST_PAGES; index += 1) {
      closing.throwIfAborted();
      const { rows, total } = await source.page(account, index, closing);
      await mergePage(parts, source, rows, outcome);
      const unread = total >= readBefore ? total - readBefore : total;
      if (rows.length > 0 && (index + 1) * PAGE_SIZE < unread) continue;
      const isWhole = outcome.problems.length === 0 && !outcome.hasWaiting;
      if (isWhole && total !== readBefore) cache.set(key, `${total}`, clock.now());
      return outcome;
    }
    outcome.problems.push(TOO_LONG);
  } catch (error) {
    outcome.problems.push(messageOf(error));
  }
  return outcome;
}

export async function mergeList(parts: HistoryParts, list: OperatorList, source: Source): Promise<Outcome> {
  const { accounts } = await parts.wallets.status();
  const asked = accounts.filter(({ family }) => family === 'evm' || !source.evmOnly);
  const addresses = new Set(asked.map(({ address }) => addressKey(address)));
  const outcomes = await Promise.all([...addresses].map((account) => mergeAccount(parts, list, source, account)));
  return {
    added: outcomes.reduce((sum, { added }) => sum + added, 0),
    problems: [...new Set(outcomes.flatMap(({ problems }) => problems))],
  };
}
