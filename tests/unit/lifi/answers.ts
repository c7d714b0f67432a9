import { encodeFunctionData, type Hex, pad, parseAbi, zeroAddress, zeroHash } from 'viem';

export const DIAMOND = '0x1231DEB6f5749EF6cE6943a275A1D3E7486F4EaE';
export const ME = '0x1111111111111111111111111111111111111111';
export const YOU = '0x2222222222222222222222222222222222222222';
export const THIEF = '0x6666666666666666666666666666666666666666';
export const NON_EVM = '0x11f111f111f111F111f111f111F111f111f111F1';
export const ID = `0x${'1d'.repeat(32)}` as const;
export const AMOUNT = 100_000_000n;
export const LEAST = 99_500_000n;

export const ETH = { symbol: 'ETH', address: null, decimals: 18 };
export const USDC_1 = { symbol: 'USDC', address: '0xA0b86991c6218b36c1d19D4a2e9Eb0cE3606eB48', decimals: 6 } as const;
export const USDT_1 = { symbol: 'USDT', address: '0xdAC17F958D2ee523a2206206994597C13D831ec7', decimals: 6 } as const;
export const USDC_10 = { symbol: 'USDC', address: '0x0b2C639c533813f4Aa9D7837CAf62653d097Ff85', decimals: 6 } as const;

export function listed(chainId: number, token: { symbol: string; address: string | null; decimals: number }) {
  return { ...token, address: token.address ?? zeroAddress, chainId, name: token.symbol, coinKey: token.symbol };
}
export const TOKENS = { 1: [ETH, USDC_1, USDT_1].map((token) => listed(1, token)), 10: [listed(10, USDC_10)] };

export const abi = parseAbi([
  'struct Bridge { bytes32 id; string bridge; string integrator; address referrer; address asset; address receiver; uint256 minAmount; uint256 chain; bool hasSwaps; bool hasCall; }',
  'struct Swap { address callTo; address approveTo; address from; address to; uint256 amount; bytes data; bool deposit; }',
  'struct Across { bytes32 receiver; bytes32 refund; bytes32 input; bytes32 output; uint256 amount; uint128 multiplier; bytes32 relayer; uint32 time; uint32 deadline; uint32 exclusivity; bytes message; }',
  'struct Send { uint32 endpoint; bytes32 to; uint256 amount; uint256 least; bytes options; bytes compose; bytes command; }',
  'struct Fee { uint256 native; uint256 token; }',
  'struct Stargate { uint16 asset; Send send; Fee fee; address refund; }',
  'struct Relay { bytes32 order; address depositor; }',
  'struct Near { bytes32 receiver; address deposit; bytes32 quote; uint256 deadline; uint256 least; address refund; bytes signature; }',
  'struct Chainflip { bytes receiver; uint32 token; address callee; Swap[] swaps; uint256 gas; bytes parameters; }',
  'struct Mayan { bytes32 receiver; address protocol; bytes order; address swapper; bytes swap; address middle; uint256 least; address refund; uint256 amount; }',
  'function swapAndStartBridgeTokensViaMayan(Bridge, Swap[], Mayan)',
  'function startBridgeTokensViaNEARIntents(Bridge, Near)',
  'function startBridgeTokensViaChainflip(Bridge, Chainflip)',
  'function startBridgeTokensViaAcrossV4(Bridge, Across)',
  'function swapAndStartBridgeTokensViaAcrossV4(Bridge, Swap[], Across)',
  'function startBridgeTokensViaStargate(Bridge, Stargate)',
  'function startBridgeTokensViaRelayDepository(Bridge, Relay)',
  'function swapTokensSingleV3ERC20ToERC20(bytes32, string, string, address, uint256, Swap)',
]);

const BRIDGE = {
  id: ID,
  bridge: 'across',
  integrator: 'test',
  referrer: zeroAddress,
  asset: USDC_1.address as Hex,
  receiver: YOU as Hex,
  minAmount: AMOUNT,
  chain: 10n,
  hasSwaps: false,
  hasCall: false,
};
const ACROSS = {
  receiver: pad(YOU),
  refund: pad(ME),
  input: pad(USDC_1.address),
  output: pad(USDC_10.address),
  amount: LEAST,
  multiplier: (LEAST * 10n ** 18n) / AMOUNT,
  relayer: zeroHash,
  time: 1,
  deadline: 2,
  exclusivity: 0,
  message: '0x' as Hex,
};
const SWAP = {
  callTo: DIAMOND as Hex,
  approveTo: DIAMOND as Hex,
  from: USDC_1.address as Hex,
  to: USDC_1.address as Hex,
  amount: AMOUNT,
  data: '0x' as Hex,
  deposit: true,
};

export function acrossCall(bridge: Partial<typeof BRIDGE> = {}, across: Partial<typeof ACROSS> = {}): Hex {
  const args = [
    { ...BRIDGE, ...bridge },
    { ...ACROSS, ...across },
  ] as const;
  return encodeFunctionData({ abi, functionName: 'startBridgeTokensViaAcrossV4', args });
}

export function swapAndAcrossCall(swaps: Partial<typeof SWAP>[], across: Partial<typeof ACROSS> = {}): Hex {
  const steps = swaps.map((swap) => ({ ...SWAP, ...swap }));
  const args = [{ ...BRIDGE, hasSwaps: true }, steps, { ...ACROSS, ...across }] as const;
  return encodeFunctionData({ abi, functionName: 'swapAndStartBridgeTokensViaAcrossV4', args });
}

/** 30111 is LayerZero's id for OP Mainnet. */
export function stargateCall(endpoint = 30111): Hex {
  const send = {
    endpoint,
    to: pad(YOU),
    amount: AMOUNT,
    least: LEAST,
    options: '0x',
    compose: '0x',
    command: '0x',
  } as const;
  const args = [BRIDGE, { asset: 1, send, fee: { native: 0n, token: 0n }, refund: ME }] as const;
  return encodeFunctionData({ abi, functionName: 'startBridgeTokensViaStargate', args });
}

/** It is labelled `across`, as all of these are. */
export function relayCall(bridge: Partial<typeof BRIDGE> = {}): Hex {
  const args = [
    { ...BRIDGE, ...bridge },
    { order: ID, depositor: ME },
  ] as const;
  return encodeFunctionData({ abi, functionName: 'startBridgeTokensViaRelayDepository', args });
}

export function mayanCall(refund: Hex): Hex {
  const unswapped = { swapper: zeroAddress, swap: '0x', middle: zeroAddress, least: 0n } as const;
  const mayan = { receiver: zeroHash, protocol: DIAMOND, order: '0x', ...unswapped, refund, amount: AMOUNT } as const;
  const args = [{ ...BRIDGE, hasSwaps: true }, [SWAP], mayan] as const;
  return encodeFunctionData({ abi, functionName: 'swapAndStartBridgeTokensViaMayan', args });
}

export function nearCall(chain: bigint, receiver: Hex): Hex {
  const near = {
    receiver,
    deposit: THIEF,
    quote: ID,
    deadline: 1n,
    least: LEAST,
    refund: ME,
    signature: '0x',
  } as const;
  const args = [{ ...BRIDGE, receiver: NON_EVM, chain }, near] as const;
  return encodeFunctionData({ abi, functionName: 'startBridgeTokensViaNEARIntents', args });
}

export function chainflipCall(chain: bigint, receiver: Hex): Hex {
  const own = { receiver, token: 5, callee: zeroAddress, swaps: [], gas: 0n, parameters: '0x' } as const;
  const args = [{ ...BRIDGE, receiver: NON_EVM, chain }, own] as const;
  return encodeFunctionData({ abi, functionName: 'startBridgeTokensViaChainflip', args });
}

export function swapCall({ to = USDT_1.address as Hex, least = LEAST, receiver = YOU as Hex } = {}): Hex {
  const args = [ID, 'test', '', receiver, least, { ...SWAP, to, deposit: false }] as const;
  return encodeFunctionData({ abi, functionName: 'swapTokensSingleV3ERC20ToERC20', args });
}

export function quoteAnswer(query: URLSearchParams, data: string = acrossCall()) {
  const [fromChainId, toChainId] = [Number(query.get('fromChain')), Number(query.get('toChain'))];
  const token = (chainId: number, name: string) => ({ chainId, address: query.get(name), symbol: 'USD', decimals: 6 });
  const fromAmount = query.get('fromAmount');
  const fromToken = token(fromChainId, 'fromToken');
  return {
    tool: 'across',
    action: {
      fromChainId,
      toChainId,
      fromToken,
      toToken: token(toChainId, 'toToken'),
      fromAmount,
      fromAddress: query.get('fromAddress'),
      toAddress: query.get('toAddress'),
    },
    estimate: {
      fromAmount,
      toAmount: '99700000',
      toAmountMin: `${LEAST}`,
      approvalAddress: DIAMOND,
      executionDuration: 3.5,
      feeCosts: [{ name: 'LIFI Fixed Fee', token: fromToken, amount: '250000', included: true }],
      gasCosts: [{ type: 'SEND', estimate: '210000' }],
    },
    transactionRequest: { to: DIAMOND, chainId: fromChainId, data, value: '0x0' },
  };
}
export type QuoteAnswer = ReturnType<typeof quoteAnswer>;
