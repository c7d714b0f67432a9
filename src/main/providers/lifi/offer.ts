import { getAddress } from 'ethers/address';
import { id } from 'ethers/hash';
import { CausewayError } from '../../../shared/errors.ts';
import { sameAddress } from '../../../shared/token.ts';
import type { ProviderContext } from '../provider.ts';
import { type Freshness, type Offer, plainTerms, type ResolvedPair } from '../route-source.ts';
import type { Service } from '../service.ts';
import { tokenSpelt } from './addresses.ts';
import type { QuoteAnswer } from './api.ts';
import { decodeCall } from './calldata.ts';
import { type CheckedQuote, checkQuote } from './checked-quote.ts';
import { LIFI } from './deployments.ts';
import { isOutsideEvm, mannerOf } from './manners.ts';
import { decodeOpaque, vetOpaque } from './opaque.ts';
import type { Quoter } from './quoter.ts';
import { callIn, outflowOf, transactionIn } from './transaction.ts';
import { bindsRecipient, vetCall, vetMinimum } from './vet.ts';

const FEE_PERCENT = '0.25';
const BRIDGING_SECONDS = 60;
const MOST_VALUE = 2n ** 256n;
/** LI.FI quotes only for an address. Nobody has the key of this one. */
const NO_WALLET = getAddress(id('Causeway: no wallet is connected').slice(0, 42));

export interface OfferParts {
  service: Service;
  quoter: Quoter;
  /** Null on a chain that has none. */
  diamond: string | null;
  pair: ResolvedPair;
  freshness: Freshness;
}

export function lifiOffer(context: ProviderContext, { service, quoter, diamond, pair, freshness }: OfferParts): Offer {
  const { from, to, token } = pair;
  const { chains } = context;
  const { mostRent, chainType } = mannerOf(chains, from.id);
  const isFromEvm = !isOutsideEvm(chains, from.id);
  const nobody = isFromEvm ? NO_WALLET : chains.family(from).placeholder(from);
  let last: CheckedQuote | undefined;
  const quoted = () => {
    if (!last) throw new Error('LI.FI has not been asked for a quote');
    return last;
  };
  const usualSeconds = Math.ceil(from.confirmations * from.blockSeconds) + (from.id === to.id ? 0 : BRIDGING_SECONDS);

  async function hasUnknownCall(answer: QuoteAnswer, sender: string): Promise<boolean> {
    if (diamond === null || from.id === to.id) return false;
    const transaction = transactionIn(chains, from, answer, { sender, owed: 0n });
    const made = typeof transaction === 'string' ? null : await callIn(chains, from, transaction);
    return made !== null && !decodeCall({ data: made.data, value: MOST_VALUE });
  }

  return {
    perishes: 'transaction',
    minimum: null,
    maximum: null,
    paysSender: false,
    spender: token.address === null || diamond === null ? null : isFromEvm ? getAddress(diamond) : diamond,

    terms: async () => plainTerms(pair, { provider: LIFI, feePercent: FEE_PERCENT, seconds: usualSeconds }),

    async quote(amount, parties) {
      // It would refuse a placeholder, which has no coins to choose from, and that would cost a quote.
      if (!parties.sender && chainType === 'UTXO') {
        const message = `LI.FI quotes from ${from.name} only for an address that holds the amount. Connect a wallet.`;
        throw new CausewayError('noRoute', message);
      }
      const sender = parties.sender ?? nobody;
      const recipient = parties.recipient ?? (from.family === to.family ? sender : chains.family(to).placeholder(to));
      const request = { pair, amount, sender, recipient };
      let answer = await quoter.quote(request, freshness);
      // Its best bridge may be one whose call is not known here, while its next best is.
      if (await hasUnknownCall(answer, sender)) {
        answer = await quoter.quote({ ...request, deniedBridge: answer.tool }, freshness).catch(() => answer);
      }
      const checked = await checkQuote(chains, request, diamond, answer);
      if (typeof checked === 'string') throw service.badAnswer('a quote', checked);
      last = checked;
      return checked.quote;
    },

    gasUnits: () => ({ source: quoted().gasUnits }),

    build(_quote, sender, recipient) {
      const { request, transaction } = quoted();
      const isTheirs = sameAddress(request.sender, sender) && sameAddress(request.recipient, recipient);
      if (isTheirs && request.sender !== nobody) return transaction;
      throw new CausewayError(
        'noWallet',
        "LI.FI's quote was not made for this account and recipient. Ask for a new one.",
      );
    },

    async decode(transaction) {
      if (diamond === null) {
        const outflow = await outflowOf(chains, from, transaction);
        return outflow && decodeOpaque(quoted(), outflow, mostRent);
      }
      const made = await callIn(chains, from, transaction);
      const call = made && decodeCall(made);
      if (!call) return null;
      // Elsewhere the recipient and the chain are labels that bind nobody. `vet` still compares them.
      const isBound = bindsRecipient(chains, pair, call);
      const toChain = call.kind === 'swap' ? from.id : `${call.bridge.destinationChainId}`;
      return {
        contracts: [{ address: made.target, role: 'contract' }],
        token: tokenSpelt(chains, from.id, call.token),
        amount: call.amount,
        fee: call.fee,
        recipient: isBound ? call.receiver : null,
        toChain: isBound ? toChain : null,
        ...(call.kind === 'bridge' &&
          call.bridge.hasSourceSwaps && {
            bridged: { token: tokenSpelt(chains, from.id, call.bridge.sendingAssetId), amount: call.bridge.minAmount },
          }),
      };
    },

    // The engine refuses what `decode` cannot read.
    async vet(_quote, transaction): ReturnType<Offer['vet']> {
      if (diamond === null) {
        const outflow = await outflowOf(chains, from, transaction);
        const findings = outflow ? vetOpaque(quoted(), outflow, mostRent) : [];
        return { findings: [...findings, ...(await vetMinimum(context, quoted()))], terms: {} };
      }
      const made = await callIn(chains, from, transaction);
      const call = made && decodeCall(made);
      if (!call) return { findings: [], terms: {} };
      return { findings: await vetCall(context, quoted(), call), terms: { transactionId: call.transactionId } };
    },
  };
}
