import { defineConfig } from 'vitest/config';

const setupFiles = ['tests/support/setup.ts'];
const isFullSoak = process.env.SOAK === 'full';

export default defineConfig({
  test: {
    projects: [
      { test: { name: 'unit', include: ['tests/unit/**/*.test.ts'], setupFiles, testTimeout: 60_000 } },
      {
        test: {
          name: 'integration',
          include: ['tests/integration/**/*.test.ts'],
          setupFiles,
          testTimeout: 180_000,
          hookTimeout: 120_000,
          globalSetup: 'tests/support/genesis.ts',
        },
      },
      {
        test: {
          name: 'soak',
          include: ['tests/soak/**/*.test.ts'],
          // A leak does not show in seconds, so this one has no short form.
          exclude: isFullSoak ? [] : ['tests/soak/hour.test.ts'],
          setupFiles,
          testTimeout: isFullSoak ? 2 * 60 * 60_000 : 420_000,
          hookTimeout: 120_000,
          globalSetup: 'tests/support/genesis.ts',
        },
      },
      { test: { name: 'recorded', include: ['tests/recorded/**/*.test.ts'], setupFiles, testTimeout: 120_000 } },
      {
        test: {
          name: 'litecoind',
          include: ['tests/litecoind/**/*.test.ts'],
          setupFiles,
          testTimeout: 60_000,
          hookTimeout: 30_000,
        },
      },
    ],
    // Most of a test's time is spent waiting for blocks, so more workers than cores pay off.
    maxWorkers: 4,
  },
});
