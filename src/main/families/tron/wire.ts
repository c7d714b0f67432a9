// What java-tron's HTTP interface answers. It leaves out every field that is zero.
import { z } from 'zod';
import { integer } from '../../net/nodes/line.ts';
import { fromHex } from './address.ts';

const hex = z
  .string()
  .regex(/^[\da-f]*$/i)
  .toLowerCase();
const id = hex.length(64);
const address = z
  .string()
  .regex(/^(41)?[\da-f]{40}$/i)
  .transform(fromHex);
const amount = integer.default(0n);
export const textOf = (bytes: string) => Buffer.from(bytes, 'hex').toString();
/** Some messages come as hex, and some as they are. */
const message = z.string().transform((text) => (/^([\da-f]{2})+$/i.test(text) ? textOf(text) : text));

/** Only `{}` means "no such thing". An error also comes with HTTP 200, as `{"Error": …}`. */
const orNone = <T>(schema: z.ZodType<T>) => z.union([schema, z.strictObject({}).transform(() => null)]);

export const block = z
  .object({
    blockID: id,
    block_header: z.object({ raw_data: z.object({ number: z.int().default(0), timestamp: z.int().default(0) }) }),
  })
  .transform(({ blockID, block_header: { raw_data } }) => ({
    id: blockID,
    height: raw_data.number,
    time: raw_data.timestamp,
  }));
export const maybeBlock = orNone(block);

export const account = orNone(z.object({ address, balance: amount, type: z.string().optional() }));

export const resources = z.object({
  Error: z.never().optional(),
  freeNetLimit: amount,
  freeNetUsed: amount,
  NetLimit: amount,
  NetUsed: amount,
  EnergyLimit: amount,
  EnergyUsed: amount,
});

export const parameters = z.object({ chainParameter: z.array(z.object({ key: z.string(), value: amount })) });

const log = z.object({ address, topics: z.array(id).default([]), data: hex.default('') });
export type Log = z.infer<typeof log>;

export const constantCall = z.object({
  result: z.object({ result: z.boolean().default(false), code: z.string().optional(), message: message.optional() }),
  energy_used: amount,
  constant_result: z.array(hex).default([]),
  logs: z.array(log).default([]),
  transaction: z.object({ ret: z.array(z.object({ ret: z.string().optional() })).default([]) }).optional(),
});

const contract = z.object({
  type: z.string(),
  parameter: z.object({
    value: z.object({
      owner_address: address.optional(),
      to_address: address.optional(),
      amount,
      contract_address: address.optional(),
      call_value: amount,
      data: hex.default(''),
    }),
  }),
});

const transaction = z.object({
  txID: id,
  ret: z.array(z.object({ contractRet: z.string().optional() })).default([]),
  raw_data_hex: hex,
  raw_data: z.object({
    contract: z.tuple([contract], contract),
    ref_block_bytes: hex.default(''),
    expiration: integer.default(0n).transform(Number),
    data: hex.default(''),
  }),
});
export type Transaction = z.infer<typeof transaction>;
export const maybeTransaction = orNone(transaction);

const internal = z.object({
  transferTo_address: address.optional(),
  callValueInfo: z.array(z.object({ callValue: amount, tokenId: z.string().optional() })).default([]),
  note: hex.default('').transform(textOf),
  rejected: z.boolean().default(false),
});

const info = z.object({
  id,
  blockNumber: z.int(),
  blockTimeStamp: z.int(),
  result: z.string().optional(),
  resMessage: message.optional(),
  contractResult: z.array(hex).default([]),
  receipt: z.object({ result: z.string().optional() }).default({}),
  log: z.array(log).default([]),
  internal_transactions: z.array(internal).default([]),
});
export type Info = z.infer<typeof info>;
export const maybeInfo = orNone(info);

export const broadcast = z.union([
  z.object({ result: z.literal(true) }),
  z.object({ code: z.string(), message: message.default('') }),
]);
