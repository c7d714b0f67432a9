import { Interface } from 'ethers/abi';
import { z } from 'zod';
import { shortSymbol } from '../../../shared/format.ts';
import { sameAddress } from '../../../shared/token.ts';
import type { Identity } from '../../../shared/transfer/record.ts';
import type { Mined } from '../../families/reader.ts';
import { eventOf } from '../../providers/evm-logs.ts';
import { POOLS } from '../../providers/pools/index.ts';
import { type BridgeApi, pathOf } from '../../providers/router/bridge-api.ts';
import type { HistoryParts } from '../parts.ts';
import { chainToken, spelled } from './on-chain.ts';
import { PAGE_SIZE, rowsOf, type Source, wireChain, wireHash, wireTotal } from './source.ts';

type Parts = Pick<HistoryParts, 'chains'>;

const answer = z.object({
  transactions: rowsOf(z.object({ txhash: wireHash, chainid: wireChain })),
  totalrecords: wireTotal,
});

const abi = new Interface([
  'event PoolCreated(bytes32 indexed pairId, address indexed account, address pool, address token, uint256 otherChain, address otherToken, uint8 kind)',
  'event LiquidityAdded(bytes32 indexed pairId, address indexed account, uint256 amount)',
  'event LiquidityRemoved(bytes32 indexed pairId, address indexed account, uint256 amount)',
  'event RewardClaimed(bytes32 indexed pairId, address indexed account, uint256 amount)',
]);
const CREATED = eventOf(abi, 'PoolCreated');
/** A removal can pay out fees too, so a claim comes last. */
const MOVES = [
  ['add', eventOf(abi, 'LiquidityAdded')],
  ['remove', eventOf(abi, 'LiquidityRemoved')],
  ['claim', eventOf(abi, 'RewardClaimed')],
] as const;

function moveIn(mined: Mined, contract: string, account: string) {
  const own = (event: typeof CREATED) =>
    event.in(mined, [contract]).filter(({ fields }) => sameAddress(String(fields.account), account));
  for (const [operation, event] of MOVES) {
    const fields = own(event)[0]?.fields;
    if (!fields) continue;
    const id = String(fields.pairId);
    const isCreation = operation === 'add' && own(CREATED).some((created) => created.fields.pairId === id);
    return { id, operation: isCreation ? ('create' as const) : operation, amount: String(fields.amount) };
  }
  return null;
}

/** Tracking only asks whether a pool transaction succeeded, so what it did is read from the pinned contract here. */
async function factsOf({ chains }: Parts, account: string, chain: string, hash: string) {
  const [contract] = chains.pinned(chain, POOLS);
  const { reader, pools } = chains.client(chain);
  if (!contract || !pools) return null;
  const mined = await reader.mined(hash);
  const move = mined && moveIn(mined, contract, account);
  if (!move) return null;
  const [side, header] = await Promise.all([pools.side(contract, move.id, null), reader.header(mined.height)]);
  if (!side || !header) return null;
  const [token, otherToken] = await Promise.all([
    chainToken(chains, chain, side.token),
    chainToken(chains, side.otherChain, side.otherToken),
  ]);
  if (!token) return null;
  const pair = BigInt(chain) < BigInt(side.otherChain) ? [token, otherToken] : [otherToken, token];
  const name = pair.flatMap((one) => (one ? shortSymbol(one.symbol) : [])).join('-');
  const identity: Identity = {
    kind: 'pool',
    protocol: POOLS,
    sender: spelled(chains, chain, account),
    token,
    amount: move.amount,
    pool: { id: move.id, name, type: side.type, operation: move.operation },
  };
  return { identity, minedAt: header.time };
}

export function poolSource(parts: Parts, api: BridgeApi): Source {
  return {
    evmOnly: true,
    timeline: "Made elsewhere, and found in the operator's history",
    async page(account, index, signal) {
      const path = pathOf('history', account, `${index + 1}`, `${PAGE_SIZE}`);
      const { transactions, totalrecords } = await api.read('a history', path, answer, { signal });
      const facts = (chain: string, hash: string) => factsOf(parts, account, chain, hash);
      return {
        rows: transactions.map((row) => row && { chain: row.chainid, hash: row.txhash, facts }),
        total: totalrecords,
      };
    },
  };
}
