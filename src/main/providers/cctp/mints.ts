import type { Result } from 'ethers/abi';
import { sameAddress } from '../../../shared/token.ts';
import type { TransferRecord } from '../../../shared/transfer/record.ts';
import type { Chains } from '../../families/chains.ts';
import type { ChainEvent, Mined } from '../../families/reader.ts';
import type { Arrival, FoundPayment } from '../follower.ts';
import { followsSource } from '../payout-order.ts';
import { plainPayments } from '../plain-payments.ts';
import { EVENTS } from './abi.ts';
import { keptFor } from './attestations.ts';
import { type Burn, burnOf, VERSIONS } from './burns.ts';
import { CCTP, KEYS, type Version } from './deployments.ts';
import { addressIn, describeToken, isFollowedByHashes, isUsdc, transmitterOn } from './domains.ts';
import { fixedPartOf, readBody } from './message.ts';

const keyOf = (version: Version, sourceDomain: string, mark: bigint | string) =>
  [CCTP, version, sourceDomain, mark].join(':');

function nonceOf(record: TransferRecord, burn: Burn): bigint | null {
  return burn.sent.version === 1 ? burn.sent.nonce : (keptFor(record, burn)?.message.nonce ?? null);
}

/** Without Circle's server the nonce of version 2 is never known, and only the fields can match. */
export function arrival(chains: Chains, record: TransferRecord, hasApi: boolean): Arrival | null {
  const burn = burnOf(record);
  const transmitter = burn && transmitterOn(chains, record.toChain, burn.sent.version);
  if (!burn || !transmitter) return null;
  const { version, sourceDomain } = burn.sent;
  const mark = version === 1 || hasApi ? nonceOf(record, burn) : fixedPartOf(burn.sent);
  const emitters = chains.pinned(transmitter.chain, KEYS[version].transmitter);
  const filter = { emitters, kinds: [EVENTS[version].received.kind] };
  return mark === null ? null : { filter, key: keyOf(version, sourceDomain, mark) };
}

function readReceived(version: Version, fields: Result) {
  return {
    sourceDomain: `${fields.sourceDomain}`,
    nonce: BigInt(fields.nonce as bigint | string),
    sourceMessenger: fields.sender as string,
    body: readBody(version, fields.body as string),
  };
}

export function arrivalKey(chains: Chains, chain: string, event: ChainEvent, hasApi: boolean): string | null {
  const version = VERSIONS.find((each) => EVENTS[each].received.kind === event.topics[0]);
  if (!version || !chains.pinned(chain, KEYS[version].transmitter).includes(event.emitter)) return null;
  const fields = EVENTS[version].received.read(event);
  const received = fields && readReceived(version, fields);
  if (!received?.body) return null;
  return keyOf(version, received.sourceDomain, version === 1 || hasApi ? received.nonce : fixedPartOf(received.body));
}

/** The nonce of version 2 is a server's word, and could be that of an equal transfer made earlier. */
async function isBeforeBurn(chains: Chains, toChain: string, record: TransferRecord, mined: Mined): Promise<boolean> {
  const { height } = mined;
  const time = mined.time ?? (await chains.client(toChain).reader.header(height))?.time;
  // The log carries the burn's own message, so an unknown time does not rule it out.
  if (time === undefined || typeof record.mined?.time !== 'number') return height <= (record.arrivalAfter ?? -1);
  return !followsSource(chains, record, { height, time });
}

/** The transmitter's log has to carry the burn's own message, and the messenger and the token have to show its mint. */
export async function payments(chains: Chains, record: TransferRecord, mined: Mined): Promise<FoundPayment[]> {
  const burn = burnOf(record);
  const { toChain } = record;
  if (!burn || toChain === null) return [];
  // There the mint is known only as the payment that Circle names.
  if (isFollowedByHashes(chains, toChain)) return plainPayments(chains.client(toChain), record, mined);
  const { sent } = burn;
  const { version } = sent;
  const nonce = nonceOf(record, burn);
  const recipient = addressIn(sent.recipient);
  const receptions = EVENTS[version].received.in(mined, chains.pinned(toChain, KEYS[version].transmitter));
  const mints = EVENTS[version].minted.in(mined, chains.pinned(toChain, KEYS[version].messenger));

  if (version === 2 && receptions.length > 0 && (await isBeforeBurn(chains, toChain, record, mined))) return [];

  const found = receptions.map(async ({ fields, place }, index): Promise<FoundPayment[]> => {
    const { body, ...header } = readReceived(version, fields);
    if (!body || fixedPartOf(body) !== fixedPartOf(sent) || header.nonce !== (nonce ?? header.nonce)) return [];
    if (header.sourceDomain !== sent.sourceDomain || header.sourceMessenger !== sent.sourceMessenger) return [];

    const isItsOwn = (log: { place: number }) => log.place < place && log.place > (receptions[index - 1]?.place ?? -1);
    const amount = body.amount - body.fee;
    const mint = mints.findLast(isItsOwn)?.fields;
    if (mint?.amount !== amount || !sameAddress(mint.recipient as string, recipient)) return [];
    const address = mint.token as string;
    if (record.expected && !isUsdc(chains, toChain, address)) return [];
    const paid = (await chains.client(toChain).router.paymentsIn(mined, address)).find(
      (payment) => isItsOwn(payment) && payment.amount === amount && sameAddress(payment.recipient, recipient),
    );
    if (!paid) return [];
    const token = await describeToken(chains, toChain, address);
    return [
      { hash: mined.hash, place: paid.place, amount: `${amount}`, token, redeemable: false, named: nonce !== null },
    ];
  });
  return (await Promise.all(found)).flat();
}
