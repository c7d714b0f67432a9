// An included transaction, as the gateway shows it.
import { z } from 'zod';
import type { Chain } from '../../../shared/chains/chain.ts';
import { plainText } from '../../../shared/format.ts';
import type { ChainTransaction } from '../fate.ts';
import { moduleAddress } from './address.ts';
import { chainEvent, type Movement, movementsIn, sequencesIn } from './events.ts';
import { coin, count, moment, units } from './gateway.ts';
import { BANK_SEND, EXECUTE_CONTRACT, readingsOf } from './intents.ts';
import { type Network, networkOf } from './networks.ts';

const address = z.string().toLowerCase();
const bankSend = z.object({
  '@type': z.literal(BANK_SEND),
  from_address: address,
  to_address: address,
  amount: z.array(coin),
});
const message = z.looseObject({ '@type': z.string() });
/** Taken for a message of another kind, it would make a transfer unrecognised for good. */
const isGarbledSend = (one: z.infer<typeof message>) => one['@type'] === BANK_SEND && !bankSend.safeParse(one).success;

export const txResponse = z
  .object({
    txhash: z.string().toUpperCase(),
    height: count.refine((height) => height > 0),
    timestamp: moment,
    code: z.int(),
    raw_log: z.string(),
    events: z.array(chainEvent).default([]),
    logs: z.array(z.object({ events: z.array(chainEvent) })).nullish(),
    tx: z.object({
      body: z.object({
        messages: z.array(message),
        memo: z.string(),
        timeout_height: units,
        unordered: z.boolean().optional(),
      }),
      auth_info: z.object({ signer_infos: z.array(z.object({ sequence: count })) }),
    }),
  })
  .transform(({ events, logs, ...rest }) => ({
    ...rest,
    events: events.length > 0 ? events : (logs ?? []).flatMap((log) => log.events),
  }))
  .refine(({ code, events }) => code !== 0 || events.length > 0, 'it keeps no events')
  .refine(({ code, tx }) => code !== 0 || !tx.body.messages.some(isGarbledSend), 'it shows a payment garbled');
export type TxResponse = z.infer<typeof txResponse>;

export const cw20Transfer = z.object({ transfer: z.object({ recipient: address, amount: units }) });
const cw20Call = z.object({
  '@type': z.literal(EXECUTE_CONTRACT),
  sender: address,
  contract: address,
  msg: cw20Transfer,
});

function askedBy(sent: unknown, { denom, hasCw20 }: Network): Movement[] {
  const send = bankSend.safeParse(sent).data;
  if (send) {
    const { from_address: from, to_address: to } = send;
    return send.amount.map((one) => ({ from, to, token: one.denom === denom ? null : one.denom, amount: one.amount }));
  }
  const call = hasCw20 && cw20Call.safeParse(sent).data;
  if (!call) return [];
  const { recipient: to, amount } = call.msg.transfer;
  return [{ from: call.sender, to, token: call.contract, amount }];
}

/** Each request with the amount that arrived, which a tax can have made smaller. */
function carriedOut(asked: Movement[], moved: Movement[]): Movement[] {
  const left = [...moved];
  return asked.flatMap(({ from, to, token }) => {
    const place = left.findIndex((one) => one.from === from && one.to === to && one.token === token);
    return place === -1 ? [] : left.splice(place, 1);
  });
}

export function readTransaction(chain: Chain, response: TxResponse): ChainTransaction {
  const network = networkOf(chain);
  const { txhash: hash, height, timestamp: time, code, raw_log, events, tx } = response;
  const memo = tx.body.memo || null;
  const asked = tx.body.messages.flatMap((sent) => askedBy(sent, network));
  const collector = moduleAddress(network, 'fee_collector');
  const moved = code === 0 ? movementsIn(events, network).filter(({ to }) => to !== collector) : [];
  const failure = code === 0 ? null : plainText(raw_log, 300) || `it ended with code ${code}`;
  const sequence = tx.body.unordered ? undefined : tx.auth_info.signer_infos[0]?.sequence;
  return {
    hash,
    sender: sequencesIn(events)[0]?.split('/')[0] ?? asked[0]?.from ?? '',
    // A block is final once it exists, so its height names it.
    inclusion: { height, blockHash: `${height}`, depth: 'final', time, failure },
    intents: (code === 0 ? carriedOut(asked, moved) : asked).flatMap(({ to, token, amount }) =>
      readingsOf(chain, { kind: 'payment', to, token, amount, memo }),
    ),
    deliveries: moved.map(({ to, token, amount }, place) => ({ place, recipient: to, token, amount, memo })),
    expiry: sequence === undefined ? null : { sequence, timeoutHeight: Number(tx.body.timeout_height) },
  };
}
