import { z } from 'zod';
import { sameAddress } from '../../../shared/token.ts';
import type { Description, TransferRecord } from '../../../shared/transfer/record.ts';
import type { Chains } from '../../families/chains.ts';
import type { EventFilter, Mined } from '../../families/reader.ts';
import { payerOf, toWord } from '../evm-logs.ts';
import { caveatFor, recipientAt } from '../far-side.ts';
import type { Recognised } from '../follower.ts';
import { EVENTS, messageSent } from './abi.ts';
import { CCTP, KEYS } from './deployments.ts';
import { addressIn, chainAt, describeToken, isFollowedByHashes, isUsdc, transmitterOn, usdcOn } from './domains.ts';
import { asksForwarding, type Message, readMessage } from './message.ts';

export const VERSIONS = [1, 2] as const;

const ONLY_IF_FORWARDED = 'Its arrival is seen only if Circle forwards it, and names that transaction.';

const burnTerms = z.object({
  /** The message as the source logged it. */
  sent: z.string().transform(readMessage),
  /** Its place among all the messages of its transaction. */
  order: z.number(),
  /** How many of those have the very same bytes, and which of them it is. */
  twins: z.number(),
  twin: z.number(),
});
export type Burn = Omit<z.infer<typeof burnTerms>, 'sent'> & { sent: Message };

/** Null until the source is mined. */
export function burnOf({ terms }: TransferRecord): Burn | null {
  const { data } = burnTerms.safeParse(terms);
  return data?.sent ? { ...data, sent: data.sent } : null;
}

/** Anyone can have the transmitter send a message. A burn's comes from the messenger, just before its own log. */
function burnsIn(chains: Chains, chain: string, mined: Mined): (Burn & { place: number })[] {
  const transmitters = VERSIONS.flatMap((version) => chains.pinned(chain, KEYS[version].transmitter));
  const messages = messageSent.in(mined, transmitters);
  return VERSIONS.flatMap((version) =>
    EVENTS[version].burnt
      .in(mined, chains.pinned(chain, KEYS[version].messenger))
      .flatMap(({ fields, place, event }) => {
        const order = messages.findLastIndex((message) => message.place < place);
        const sent = readMessage(messages[order]?.fields.message);
        const isItsMessage =
          sent?.version === version &&
          sent.sourceMessenger === toWord(event.emitter) &&
          sent.amount === fields.amount &&
          sent.maxFee <= sent.amount &&
          sent.recipient === fields.recipient &&
          sent.domain === `${fields.domain}`;
        if (!isItsMessage) return [];
        const equal = messages.filter((message) => message.fields.message === sent.bytes);
        return [{ sent, order, place, twins: equal.length, twin: equal.findLastIndex((other) => other.place < place) }];
      }),
  );
}

/** Where the chain's spelling is not known, the whole word is the only faithful one. */
function recipientOf(chains: Chains, toChain: string | null, word: string): string {
  if (toChain === null) return word;
  return chains.describe(toChain)?.family === 'evm' ? addressIn(word) : (recipientAt(chains, toChain, word) ?? word);
}

function caveatOf(chains: Chains, toChain: string | null, sent: Message, hasApi: boolean) {
  const { version, domain } = sent;
  const isSolana = chains.describe(toChain ?? '')?.family === 'solana';
  const tokenAccount = isSolana && 'The recipient is a token account, not a wallet.';
  if (hasApi && asksForwarding(sent) && isFollowedByHashes(chains, toChain) && usdcOn(chains, toChain ?? ''))
    return { text: [ONLY_IF_FORWARDED, tokenAccount].filter(Boolean).join(' '), isBlind: false };
  const lacksOnlyApi = !hasApi && transmitterOn(chains, toChain, version) !== null;
  return caveatFor(
    chains,
    toChain,
    KEYS[version].transmitter,
    toChain === null && `Its CCTP domain is ${domain}.`,
    tokenAccount,
    lacksOnlyApi && 'This network profile has no server for Circle, so it cannot be claimed here.',
    lacksOnlyApi && version === 2 && 'Its mint cannot be told from that of an equal transfer.',
  );
}

export async function recognise(chains: Chains, chain: string, mined: Mined, hasApi: boolean): Promise<Recognised[]> {
  return Promise.all(
    burnsIn(chains, chain, mined).map(async ({ sent, place, ...among }) => {
      const { amount, maxFee } = sent;
      const token = addressIn(sent.token);
      const toChain = chainAt(chains, sent.domain, chain);
      const toToken = toChain !== null && isUsdc(chains, chain, token) ? usdcOn(chains, toChain) : null;
      return {
        protocol: CCTP,
        place,
        sender: await payerOf(chains, chain, mined, addressIn(sent.depositor), token),
        token: await describeToken(chains, chain, token),
        amount: `${amount}`,
        toChain,
        recipient: recipientOf(chains, toChain, sent.recipient),
        expected: toToken && {
          token: toToken,
          amount: maxFee === 0n ? `${amount}` : null,
          minAmount: `${amount - maxFee}`,
        },
        terms: { sent: sent.bytes, ...among },
        caveat: caveatOf(chains, toChain, sent, hasApi),
      };
    }),
  );
}

/** The reviewed burn among those found, which adds its message to the record. */
export function reviewedBurn(record: TransferRecord, found: Recognised[]): Partial<Description> | null {
  const isReviewed = ({ amount, toChain, recipient, token, expected }: Recognised) =>
    amount === record.amount &&
    toChain === record.toChain &&
    sameAddress(recipient, record.recipient) &&
    sameAddress(token?.address ?? null, record.token?.address ?? null) &&
    expected?.minAmount === record.expected?.minAmount;
  const burn = [...found.slice(record.position), ...found].find(isReviewed);
  return burn ? { terms: burn.terms, caveat: burn.caveat } : null;
}

export function burnsBy(chains: Chains, chain: string, address: string): EventFilter[] {
  return VERSIONS.map((version) => ({
    emitters: chains.pinned(chain, KEYS[version].messenger),
    kinds: [EVENTS[version].burnt.kind],
    // The token comes before the depositor, and in version 1 the nonce before that.
    indexed: [...(version === 1 ? [null, null] : [null]), toWord(address)],
  })).filter(({ emitters }) => emitters.length > 0);
}
