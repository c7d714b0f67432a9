import { z } from 'zod';
import { larger } from '../../../shared/amounts/units.ts';
import { integer, type NodeLine, refusal } from '../../net/nodes/line.ts';
import { excerpt } from '../../net/rpc/errors.ts';
import type { Head } from '../driver/driver.ts';
import type { Network } from './networks.ts';

/** Fee rates are in satoshis for 1,000 virtual bytes. */
export const FEE_RATE = { least: 1000n, most: 500_000n };
const TARGET_BLOCKS = 3;

const id = z.string().regex(/^[0-9a-f]{64}$/);
const hexText = z.string().regex(/^[0-9a-f]*$/);
const count = z.int().nonnegative();
const satoshis = integer.refine((amount) => amount >= 0n);
const status = z.discriminatedUnion('confirmed', [
  z.object({ confirmed: z.literal(false) }),
  z.object({ confirmed: z.literal(true), block_height: count, block_hash: id, block_time: count }),
]);
const output = z.object({ scriptpubkey: hexText, value: satoshis });
const transaction = z.object({
  txid: id,
  vin: z.array(z.object({ txid: id, vout: count, prevout: output.nullish() })),
  vout: z.array(output),
  status,
});
export type NodeTransaction = z.infer<typeof transaction>;

const block = z.object({ height: count, timestamp: count });
const unspent = z.array(z.object({ txid: id, vout: count, value: satoshis, status }));
const outspend = z.union([z.object({ spent: z.literal(false) }), z.object({ spent: z.literal(true), txid: id })]);
const rate = z.number().nonnegative().max(1e12);

async function required<T>(node: NodeLine, path: string, schema: z.ZodType<T>): Promise<T> {
  const answer = await node.get(path, schema);
  if (answer === null) throw node.unusable('it answered HTTP 404');
  return answer;
}

export async function headOf(node: NodeLine, network: Network): Promise<Head> {
  const [genesis, [newest]] = await Promise.all([
    required(node, '/block-height/0', id),
    required(node, '/blocks', z.tuple([block], z.unknown())),
  ]);
  if (genesis !== network.genesis) throw node.wrongChain(`whose first block is ${genesis}`);
  return { height: newest.height, time: newest.timestamp * 1000 };
}

export const tipHeight = (node: NodeLine) => required(node, '/blocks/tip/height', count);

export const unspentOf = (node: NodeLine, address: string) =>
  required(node, `/address/${encodeURIComponent(address)}/utxo`, unspent);

export async function transactionAt(node: NodeLine, txid: string): Promise<NodeTransaction | null> {
  const found = await node.get(`/tx/${encodeURIComponent(txid)}`, transaction);
  if (found && found.txid !== txid) throw node.unusable('it answered with another transaction');
  return found;
}

export const rawTransaction = (node: NodeLine, txid: string) => required(node, `/tx/${txid}/hex`, hexText);

/** The id of the transaction that spends `TXID:INDEX`, in a block or waiting. */
export async function spenderOf(node: NodeLine, outpoint: string): Promise<string | null> {
  const [txid = '', index = ''] = outpoint.split(':').map(encodeURIComponent);
  const answer = await node.get(`/tx/${txid}/outspend/${index}`, outspend);
  return answer?.spent ? answer.txid : null;
}

/** mempool.space puts a `warning` in words among the targets, and its software may have only its own estimate. */
async function estimateOf(node: NodeLine): Promise<number> {
  const byTarget = await node.get('/fee-estimates', z.record(z.string(), z.unknown()));
  const estimate = Object.entries(byTarget ?? {}).find(([target]) => Number(target) >= TARGET_BLOCKS)?.[1];
  if (estimate !== undefined) return node.check(rate, estimate);
  return (await required(node, '/v1/fees/recommended', z.object({ halfHourFee: rate }))).halfHourFee;
}

export async function feeRate(node: NodeLine): Promise<bigint> {
  const asked = BigInt(Math.round((await estimateOf(node)) * 1000));
  if (asked > FEE_RATE.most)
    throw node.unusable(`it asks a fee of ${asked / 1000n} a byte, and Causeway pays at most ${FEE_RATE.most / 1000n}`);
  return larger(asked, FEE_RATE.least);
}

export async function broadcast(node: NodeLine, raw: string, txid: string): Promise<void> {
  const { status: code, text } = await node.request({ path: '/tx', body: raw, contentType: 'text/plain' });
  if (code === 200 && text.trim() === txid) return;
  if (code !== 400) throw node.unusable(`it answered a broadcast with HTTP ${code} and no id`);
  // Esplora also answers 400 when it cannot ask its node.
  if (!text.includes('RPC error')) throw node.unusable(`it could not broadcast: ${excerpt(text)}`);
  // Nodes have many ways of saying that they have it already.
  if (!(await transactionAt(node, txid))) throw refusal('the transaction', { code, message: text });
}
