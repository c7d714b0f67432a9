import { encodeAbiParameters, parseAbiParameters, zeroAddress, zeroHash } from 'viem';
import { expect, test } from 'vitest';
import { decodeCall } from '../../../src/main/providers/lifi/calldata.ts';
import { AMOUNT, ID, USDC_1, YOU } from './answers.ts';

const BRIDGE = '(bytes32,string,string,address,address,address,uint256,uint256,bool,bool)';
const BLANK: Record<string, unknown> = {
  address: zeroAddress,
  'address[]': [],
  bool: false,
  bytes: '0x',
  bytes32: zeroHash,
};

// The selectors are those of a published reading of the diamonds' `facets()`, on 2026-09-29.
test.each([
  ['Eco', '0xbff90b61', 'bytes,address,uint64,bytes,bytes32,address,uint256,bytes'],
  ['Mayan', '0xb4875292', 'bytes32,address,bytes,address,bytes,address,uint256,address,uint256'],
  ['NEAR Intents', '0x4698f032', 'bytes32,bytes32,address,bytes32,uint256,uint256,address,bytes'],
  ['Polymer', '0xf434d6ca', 'uint256,uint256,bytes32,bytes32,uint32,address,bytes'],
  [
    'Symbiosis',
    '0xe23b7a08',
    'address,bytes32,bytes,bytes,address,address,address[],address,bytes,bool,address,address,bytes,uint256,uint256,bytes',
  ],
])('the deployed call to %s is read', (title, selector, struct) => {
  const bridge = [ID, '', '', zeroAddress, USDC_1.address, YOU, AMOUNT, 10n, false, false];
  const own = struct.split(',').map((type) => BLANK[type] ?? 0n);
  const types: string = `${BRIDGE},(${struct})`;
  const data = selector + encodeAbiParameters(parseAbiParameters(types), [bridge, own]).slice(2);
  expect(decodeCall({ data, value: 0n })).toMatchObject({ facet: { title }, amount: AMOUNT, receiver: YOU });
});
