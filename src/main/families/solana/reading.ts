import { z } from 'zod';
import { plainSymbol, shorten } from '../../../shared/format.ts';
import { MAX_DECIMALS } from '../../../shared/token.ts';
import type { NodeLine } from '../../net/nodes/line.ts';
import type { DriverContext, Reading } from '../driver/driver.ts';
import { clusterOf } from './address.ts';
import { SUSPENDED } from './failure.ts';
import { usualFee } from './fees.ts';
import { asHolding, asMint, requireMint, symbolOf, transferFee } from './layouts.ts';
import { look } from './look.ts';
import { objections } from './objections.ts';
import { CLOCK, metadataOf, routerAccountOf, tokenAccountOf } from './programs.ts';
import { type Account, call, readAccounts, rentFor } from './rpc.ts';

/** After the discriminator, the manager, the bump and the pending manager. Older routers end before it. */
const ENABLED_FLAG_AT = 73;

async function readClock(node: NodeLine) {
  const [clock] = await readAccounts(node, [CLOCK]);
  if (clock?.data.length !== 40) throw node.unusable('it tells no clock');
  const { data } = clock;
  return {
    slot: Number(data.readBigUInt64LE(0)),
    epoch: data.readBigUInt64LE(16),
    seconds: Number(data.readBigInt64LE(32)),
  };
}

/** Accounts that are asked for in one turn of the event loop share a request, as public nodes allow few. */
function gathering(nodes: DriverContext['nodes']): (address: string) => Promise<Account | null> {
  let open: { addresses: string[]; answer: Promise<(Account | null)[]> } | null = null;
  return async (address) => {
    if (!open) {
      const addresses: string[] = [];
      const answer = new Promise((resolve) => setImmediate(resolve)).then(() => {
        open = null;
        return nodes.ask((node) => readAccounts(node, addresses));
      });
      open = { addresses, answer };
    }
    const place = open.addresses.push(address) - 1;
    return (await open.answer)[place] ?? null;
  };
}

export function solanaReading({ chain, nodes }: DriverContext): Reading {
  const accountAt = gathering(nodes);
  const mintAt = async (token: string) => requireMint(await accountAt(token), token);
  const tokenAccount = async (owner: string, token: string) =>
    tokenAccountOf(owner, token, (await mintAt(token)).program);

  return {
    async probe(node) {
      const [genesis, clock] = await Promise.all([call(node, 'getGenesisHash', [], z.string()), readClock(node)]);
      if (!genesis.startsWith(clusterOf(chain))) throw node.wrongChain(genesis);
      return { height: clock.slot, time: clock.seconds * 1000 };
    },

    async balance(owner, token) {
      if (token !== null) {
        const holding = asHolding(await accountAt(await tokenAccount(owner, token)));
        return holding?.owner === owner && !holding.isFrozen ? holding.amount : 0n;
      }
      const [account, rent] = await Promise.all([accountAt(owner), nodes.ask((node) => rentFor(node, 0))]);
      return account && account.lamports > rent ? account.lamports - rent : 0n;
    },

    async describe(address) {
      const [account, metadata] = await Promise.all([accountAt(address), accountAt(metadataOf(address))]);
      const mint = asMint(account);
      if (!mint || mint.decimals > MAX_DECIMALS) return null;
      const symbol = plainSymbol(symbolOf(mint, metadata) ?? '') || shorten(address, 4);
      return { address, symbol, decimals: mint.decimals };
    },

    usualFee: () => nodes.ask(usualFee),
    objections: (receipt) => nodes.ask((node) => objections(node, chain, receipt)),
    look: (sought) => nodes.ask((node) => look(node, sought)),
    routerRecipient: async (address, token) => (token === null ? address : tokenAccount(address, token)),

    async routerProblem(router) {
      const [program, state] = await Promise.all([accountAt(router), accountAt(routerAccountOf(router))]);
      if (!program?.executable || state?.owner !== router)
        return `There is no router program at ${shorten(router)} on ${chain.name}.`;
      return state.data[ENABLED_FLAG_AT] === 0 ? `${SUSPENDED}.` : null;
    },

    async received(token, amount) {
      const [mint, { epoch }] = await Promise.all([mintAt(token), nodes.ask(readClock)]);
      return amount - transferFee(mint, amount, epoch);
    },
  };
}
