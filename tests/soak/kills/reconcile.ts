// Holds the app's records against the chains, read directly and with none of the app's code.
import { hex } from '../../../bench/rig/bench.ts';
import { hasEnded, type Transfer } from '../../../src/shared/transfer/transfer.ts';
import type { TrialChain } from './chains.ts';
import type { OpenRecords } from './open-records.ts';
import type { Order } from './orders.ts';
import { type Asked, SENDER } from './wallet.ts';

const TRANSFER_TOPIC = '0xddf252ad1be2c89b69c2b068fc378daa952ba7f163c4a11628f55a4df523b3ef';
const BALANCE_OF = '0x70a08231';

interface Receipt {
  status: string;
  logs: { address: string; topics: string[]; data: string }[];
}

interface Transaction {
  hash: string;
  from: string;
  to: string;
  input: string;
  value: string;
}

const isSame = (left?: string | null, right?: string | null) => left?.toLowerCase() === right?.toLowerCase();
const word = (address: string) => address.slice(2).toLowerCase().padStart(64, '0');
const named = ({ id, kind, protocol, state, source, note, provider }: Transfer) =>
  `${kind} ${id} (${protocol}, ${state}, ${source.chain} ${source.hash}, ${provider?.status}): ${note}`;

async function sentOn(chain: TrialChain) {
  const heights = Array.from({ length: (await chain.head()) - chain.firstBlock }, (_, at) => chain.firstBlock + at + 1);
  const blocks = await Promise.all(
    heights.map((height) => chain.rpc<{ transactions: Transaction[] }>('eth_getBlockByNumber', [hex(height), true])),
  );
  const own = blocks.flatMap(({ transactions }) => transactions).filter(({ from }) => isSame(from, SENDER));
  return Promise.all(
    own.map(async (transaction) => {
      const { status } = await chain.rpc<Receipt>('eth_getTransactionReceipt', [transaction.hash]);
      return { ...transaction, chain: chain.id, succeeded: status === '0x1' };
    }),
  );
}

async function balanceOf(chain: TrialChain, token: string | null, account: string): Promise<bigint> {
  return BigInt(
    await (token
      ? chain.rpc('eth_call', [{ to: token, data: `${BALANCE_OF}${word(account)}` }, 'latest'])
      : chain.rpc('eth_getBalance', [account, 'latest'])),
  );
}

/** What one transaction paid to an account. */
async function paidBy(chain: TrialChain, hash: string, token: string | null, account: string): Promise<bigint> {
  const receipt = await chain.rpc<Receipt | null>('eth_getTransactionReceipt', [hash]);
  if (receipt?.status !== '0x1') return 0n;
  const amounts = token
    ? receipt.logs
        .filter(({ address, topics }) => isSame(address, token) && topics[0] === TRANSFER_TOPIC)
        .filter(({ topics }) => topics[2] === `0x${word(account)}`)
        .map(({ data }) => data)
    : (await chain.rpc<{ action: { to?: string; value?: string } }[]>('trace_transaction', [hash]))
        .filter(({ action }) => isSame(action.to, account))
        .map(({ action }) => action.value ?? 0);
  return amounts.reduce<bigint>((sum, amount) => sum + BigInt(amount), 0n);
}

async function isBorneOut(chain: TrialChain, { state, evidence, destination, expected }: Transfer): Promise<boolean> {
  const { hash, token, account, amount } = destination;
  if (!account || !token) return false;
  const held = await balanceOf(chain, token.address, account);
  if (state !== 'arrived') return held === 0n;
  if (evidence !== 'chain' || !hash || !amount) return false;
  const paid = await paidBy(chain, hash, token.address, account);
  return paid === BigInt(amount) && held === paid && paid >= BigInt(expected?.minAmount ?? 1);
}

export async function reconcile(
  chains: TrialChain[],
  records: Transfer[],
  { unanswered, dropped, unfinished }: OpenRecords,
  orders: Order[],
  asked: Asked[],
) {
  const sent = (await Promise.all(chains.map(sentOn))).flat();
  const byHash = Map.groupBy(records, ({ source }) => `${source.chain} ${source.hash}`);
  const recordsOf = ({ chain, hash }: (typeof sent)[number]) => byHash.get(`${chain} ${hash}`) ?? [];
  const mined = new Map(sent.flatMap((transaction) => recordsOf(transaction).map(({ id }) => [id, transaction])));
  const transfers = records.filter(({ kind }) => kind === 'transfer');
  const repeated = <T>(items: T[], keyOf: (item: T) => unknown) =>
    [...Map.groupBy(items, keyOf)].filter(([, { length }]) => length > 1).map(([key]) => String(key));
  const ids = new Set(records.map(({ id }) => id));

  const wrongEnd = records.filter((record) => {
    const succeeded = mined.get(record.id)?.succeeded;
    const fitting =
      succeeded === undefined ? ['cancelled'] : succeeded ? ['arrived', 'refunded', 'completed'] : ['failed'];
    return hasEnded(record.state) && !fitting.includes(record.state);
  });
  const unproven: Transfer[] = [];
  for (const transfer of transfers.filter((record) => !unfinished.includes(record))) {
    const chain = chains.find(({ id }) => id === transfer.destination.chain);
    if (!chain || !(await isBorneOut(chain, transfer))) unproven.push(transfer);
  }
  // A claim that the wallet refused, or that the app lost sight of, is rightly asked for again.
  const claims = new Set(sent.filter((one) => recordsOf(one)[0]?.kind === 'claim').map(({ input }) => input));

  return {
    mined: sent.length,
    faults: {
      lost: [
        ...sent
          .filter((transaction) => recordsOf(transaction).length === 0)
          .map(({ chain, hash }) => `${chain} ${hash}`),
        ...orders.flatMap(({ id }) => (id && !ids.has(id) ? [`record ${id}`] : [])),
      ],
      doubled: [
        ...sent.filter((transaction) => recordsOf(transaction).length > 1).map(({ hash }) => hash),
        ...repeated(transfers, ({ destination }) => destination.account?.toLowerCase()),
      ],
      sentTwice: repeated(
        asked.filter(({ isApproval, data }) => !isApproval && !claims.has(data)),
        ({ chain, to, data, value }) => `${chain} ${to} ${data} ${value}`,
      ),
      notBorneOut: [...wrongEnd, ...unproven].map(named),
      unfinished: [...unfinished, ...dropped.filter(({ id }) => mined.has(id))].map(named),
      unexplained: [...unanswered, ...dropped].filter(({ note }) => !note).map(named),
    },
  };
}
