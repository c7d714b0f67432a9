import { z } from 'zod';
import { plainSymbol } from '../../../shared/format.ts';
import { addressKey, baseUnits, MAX_DECIMALS, type Token } from '../../../shared/token.ts';
import type { Identity, TransferRecord } from '../../../shared/transfer/record.ts';
import type { Chains } from '../../families/chains.ts';
import { EXCHANGE } from '../../providers/exchange/exchange-api.ts';
import { recogniseAll } from '../../providers/follower.ts';
import { paidTo } from '../../providers/plain-payments.ts';
import { type BridgeApi, pathOf } from '../../providers/router/bridge-api.ts';
import type { HistoryParts } from '../parts.ts';
import { chainToken, spelled } from './on-chain.ts';
import { chainNamed, PAGE_SIZE, type Row, rowsOf, type Source, wireChain, wireHash, wireTotal } from './source.ts';

type Parts = Pick<HistoryParts, 'chains' | 'ledger' | 'clock' | 'providers'>;

/** Failed and refunded, as this call numbers them. */
const WITHOUT_PAYOUT = ['6', '7'];

const address = z.string().max(200);
const listedToken = z.object({ address, symbol: z.string(), decimals: z.int().min(0).max(MAX_DECIMALS) });
const order = z.object({
  changellyid: z.string().regex(/^[\w-]{1,100}$/),
  txid: wireHash,
  status: z.coerce.string().catch(''),
  from: address.catch(''),
  bind: address,
  payinAddress: address,
  fromChainID: wireChain,
  toChainID: wireChain,
  fromInfo: listedToken,
  toInfo: listedToken,
  /** Zero until the payout is signed. */
  swapvalue: baseUnits
    .refine((value) => BigInt(value) > 0n)
    .nullable()
    .catch(null),
});
type Order = z.infer<typeof order>;
const answer = z.object({ info: rowsOf(order), totalRecords: wireTotal });

/** The server's description counts only on a chain that cannot be asked. A coin's address is its symbol. */
async function tokenOf(chains: Chains, id: string, listed: Order['fromInfo']): Promise<Token | null> {
  const chain = chains.describe(id);
  if (!chain) return null;
  const checked = listed.address === listed.symbol ? null : chains.family(chain).checkToken(listed.address, chain);
  if (checked && !checked.valid) return null;
  const token = checked && addressKey(checked.address);
  if (chains.canRead(id)) return chainToken(chains, id, token);
  return { symbol: plainSymbol(listed.symbol), address: token, decimals: listed.decimals };
}

/** A deposit is a plain payment, so only the server can say which order it paid. The chain has to show that payment. */
async function factsOf({ chains, clock, providers }: Parts, listed: Order, chain: string, hash: string) {
  const toChain = chainNamed(chains, listed.toChainID);
  const recipient = toChain && spelled(chains, toChain, listed.bind);
  const payee = spelled(chains, chain, listed.payinAddress);
  if (!toChain || !recipient || !payee) return null;
  const client = chains.client(chain);
  const [mined, token, toToken] = await Promise.all([
    client.reader.mined(hash),
    tokenOf(chains, chain, listed.fromInfo),
    tokenOf(chains, toChain, listed.toInfo),
  ]);
  if (!mined && listed.swapvalue === null && !WITHOUT_PAYOUT.includes(listed.status)) return 'later' as const;
  if (!mined?.success || !token || !toToken) return null;
  const paid = await paidTo(client, mined, token.address, payee);
  if (paid === 0n) return null;
  // A bridge's transaction pays its contract too, and is no order whatever the server says.
  const followers = new Map(providers.map(({ name, follower }) => [name, follower]));
  if ((await recogniseAll(followers, chain, mined)).length > 0) return null;
  const minedAt = mined.time ?? (await client.reader.header(mined.height))?.time;
  if (minedAt === undefined) return 'later' as const;
  const identity: Identity = {
    protocol: EXCHANGE,
    sender: spelled(chains, chain, mined.sender),
    token,
    amount: `${paid}`,
    toChain,
    recipient,
    expected: { token: toToken, amount: listed.swapvalue, minAmount: null },
    // Lapsed from the start, so that the address is never offered for payment.
    deposit: { order: listed.changellyid, address: payee, memo: null, deadline: clock.now(), lapsed: true },
  };
  return { identity, minedAt };
}

function rowOf(parts: Parts, listed: Order, account: string): Row {
  const { ledger } = parts;
  const isOfOrder = ({ protocol, deposit }: TransferRecord) =>
    protocol === EXCHANGE && deposit?.order === listed.changellyid;
  return {
    chain: listed.fromChainID,
    hash: listed.txid,
    isOwned: (chain) =>
      ledger.rows.select('source_chain = ? AND source_hash IS NULL', chain).some(isOfOrder) ||
      ledger.rows.unsettled(chain, listed.from || account).some(isOfOrder),
    facts: (chain, hash) => factsOf(parts, listed, chain, hash),
  };
}

export function orderSource(parts: Parts, api: BridgeApi): Source {
  return {
    evmOnly: true,
    timeline: "Found in the exchange's history",
    async page(account, index, signal) {
      // This list's `offset` is a page's number, from 1.
      const path = `${pathOf('history', account)}?offset=${index + 1}&limit=${PAGE_SIZE}`;
      const { info, totalRecords } = await api.read('a history', path, answer, { signal });
      return { rows: info.map((listed) => listed && rowOf(parts, listed, account)), total: totalRecords };
    },
  };
}
