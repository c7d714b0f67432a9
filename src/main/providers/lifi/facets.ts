// The diamond's bridge functions, from lifinance/contracts: config/clearSigningProposal.json at c4a7fb4, and src/Facets.

export const BRIDGE_DATA =
  '(bytes32 transactionId, string bridge, string integrator, address referrer, address sendingAssetId, address receiver, uint256 minAmount, uint256 destinationChainId, bool hasSourceSwaps, bool hasDestinationCall)';

export const SWAP_DATA =
  '(address callTo, address approveTo, address sendingAssetId, address receivingAssetId, uint256 fromAmount, bytes callData, bool requiresDeposit)';

export interface Facet {
  /** What follows `startBridgeTokensVia` and `swapAndStartBridgeTokensVia`. */
  name: string;
  title: string;
  /** The bridge's own struct, with names for the fields that are read. `receiver` can be outside the EVM. */
  struct: string | null;
  /** Its code reverts unless the bridge is told to pay the receiver of `BridgeData`. */
  bindsRecipient: boolean;
}

type Row = [name: string, title: string, struct: string | null];

const BINDING: Row[] = [
  [
    'AcrossV4',
    'Across',
    '(bytes32 receiver, bytes32 refundTo, bytes32 inputToken, bytes32 outputToken, uint256 outputAmount, uint128 multiplier, bytes32, uint32, uint32, uint32, bytes message)',
  ],
  [
    'Stargate',
    'Stargate',
    '(uint16, (uint32 endpoint, bytes32 receiver, uint256, uint256, bytes, bytes message, bytes) send, (uint256, uint256), address refundTo)',
  ],
  ['Glacis', 'Glacis', '(bytes32 receiver, address refundTo, uint256, bytes32)'],
];

const intent = (amount: string) =>
  `(bytes32, bytes32, address, uint256, uint32, uint32, address, bytes32, bytes32, bytes32, ${amount}, ${SWAP_DATA}[], bytes)`;

/** Some of these do bind the recipient. None is called verified until its code has been read for that. */
const OTHERS: Row[] = [
  ['AcrossV4Swap', 'Across', '(uint8, bytes, bytes)'],
  ['AllBridge', 'Allbridge', '(bytes32 receiver, uint256, bytes32, uint256, uint8, bool)'],
  ['ArbitrumBridge', 'Arbitrum Bridge', '(uint256, uint256, uint256)'],
  ['CelerCircleBridge', 'Celer', '(uint256, uint32)'],
  ['Chainflip', 'Chainflip', `(bytes receiver, uint32, address, ${SWAP_DATA}[], uint256, bytes)`],
  ['DeBridgeDln', 'deBridge', '(bytes, bytes, bytes, uint256)'],
  ['Eco', 'Eco', '(bytes receiver, address, uint64, bytes, bytes32, address)'],
  ['Garden', 'Garden', '(address, address, uint256, bytes32, bytes32)'],
  ['GasZip', 'Gas.zip', '(bytes32, uint256)'],
  ['GnosisBridge', 'Gnosis Bridge', null],
  ['LayerSwap', 'Layerswap', '(bytes32, address, address, bytes32, bytes, uint256)'],
  ['LiFiIntentEscrow', 'LI.FI Intents', intent('uint256')],
  ['LiFiIntentEscrowV2', 'LI.FI Intents', intent('uint128')],
  // It compares the receiver, but neither the chain nor who gets a refund.
  ['Mayan', 'Mayan', '(bytes32 receiver, address, bytes)'],
  ['NEARIntents', 'NEAR Intents', '(bytes32 receiver, address, bytes32, uint256, uint256, address, bytes)'],
  ['OmniBridge', 'OmniBridge', null],
  ['OptimismBridge', 'OP Stack Bridge', '(address, uint32, bool)'],
  ['PolygonBridge', 'Polygon Bridge', null],
  ['PolymerCCTP', 'Polymer', '(uint256, uint256, bytes32, bytes32, uint32)'],
  ['RelayDepository', 'Relay', '(bytes32, address)'],
  [
    'Squid',
    'Squid',
    '(uint8, string, string, string, address depositAssetId, (uint8, address, uint256, bytes, bytes)[], bytes, uint256, bool)',
  ],
  ['Symbiosis', 'Symbiosis', '(bytes, bytes, address, address, address, address[], address, bytes)'],
  ['ThorSwap', 'THORSwap', '(address, string, uint256)'],
];

/** Another struct is another function. LI.FI upgrades chain by chain, so the layouts above stay known. */
const UPGRADED: Row[] = [
  ['Eco', 'Eco', '(bytes receiver, address, uint64, bytes, bytes32, address, uint256, bytes)'],
  ['Mayan', 'Mayan', '(bytes32 receiver, address, bytes, address, bytes, address, uint256, address refundTo, uint256)'],
  ['NEARIntents', 'NEAR Intents', '(bytes32 receiver, bytes32, address, bytes32, uint256, uint256, address, bytes)'],
  ['PolymerCCTP', 'Polymer', '(uint256, uint256, bytes32, bytes32, uint32, address, bytes)'],
  [
    'Symbiosis',
    'Symbiosis',
    '(address, bytes32, bytes, bytes, address, address, address[], address, bytes, bool, address, address, bytes, uint256, uint256, bytes)',
  ],
];

export const FACETS: Facet[] = [...BINDING, ...OTHERS, ...UPGRADED].map((row) => {
  const [name, title, struct] = row;
  return { name, title, struct, bindsRecipient: BINDING.includes(row) };
});
