import { z } from 'zod';
import { plainSymbol } from '../../../shared/format.ts';
import { MAX_DECIMALS } from '../../../shared/token.ts';
import type { NodeLine } from '../../net/nodes/line.ts';
import type { DriverContext, Reading } from '../driver/driver.ts';
import type { Objection } from '../family.ts';
import { balanceOf, gasPriceOf, latestCheckpoint, objectAnswer, pageOf } from './rpc.ts';

const CHAIN_IDS = { mainnet: '6364aad5', testnet: '2304aa97' };
/** Gas units for the computation, and nanos for storing one more coin. */
const USUAL = { units: 1000n, storage: 1_000_000n };

const metadata = z.object({ symbol: z.string(), decimals: z.int().min(0) }).nullable();
const anyPage = pageOf(z.unknown());

const AN_OBJECT: Objection = {
  code: 'badRecipient',
  level: 'refused',
  message:
    "This is the id of an object, such as a coin or a package. What is sent there may be lost. Use a wallet's address.",
};
const UNSEEN: Objection = {
  code: 'newRecipient',
  level: 'warning',
  message:
    'IOTA has never seen this address, and any 64 hex digits can be paid. If it is mistyped, an Aptos or Sui address, or a private key, the funds are lost. Compare it with your wallet.',
};

async function objectionsTo(node: NodeLine, address: string): Promise<Objection[]> {
  const [object, owned] = await Promise.all([
    node.rpc('iota_getObject', [address, {}], objectAnswer),
    node.rpc('iotax_getOwnedObjects', [address, {}, null, 1], anyPage),
  ]);
  if ('data' in object || object.error.code === 'deleted') return [AN_OBJECT];
  if (owned.data.length > 0) return [];
  const sent = await node.rpc(
    'iotax_queryTransactionBlocks',
    [{ filter: { FromAddress: address } }, null, 1, true],
    anyPage,
  );
  return sent.data.length > 0 ? [] : [UNSEEN];
}

export function iotaReading({ chain, nodes }: DriverContext): Reading {
  return {
    async probe(node) {
      const id = await node.rpc('iota_getChainIdentifier', [], z.string());
      if (id !== CHAIN_IDS[chain.testnet ? 'testnet' : 'mainnet']) throw node.wrongChain(id);
      const { sequenceNumber, timestampMs } = await latestCheckpoint(node);
      return { height: Number(sequenceNumber), time: Number(timestampMs) };
    },
    balance: (account, token) => nodes.ask((node) => balanceOf(node, account, token)),
    async describe(token) {
      const facts = await nodes.ask((node) => node.rpc('iotax_getCoinMetadata', [token], metadata));
      if (!facts || facts.decimals > MAX_DECIMALS) return null;
      return { address: token, symbol: plainSymbol(facts.symbol), decimals: facts.decimals };
    },
    usualFee: async () => USUAL.units * (await nodes.ask(gasPriceOf)) + USUAL.storage,
    objections: ({ address }) => nodes.ask((node) => objectionsTo(node, address)),
    async look(sought) {
      // It needs the SDK's BCS layouts, which balances do not.
      const { look } = await import('./look.ts');
      return nodes.ask((node) => look(node, sought));
    },
  };
}
