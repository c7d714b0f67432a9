// The operator, the exchange and the simulated providers, without the chains, so that they can be killed alone.
import { practiceFiles } from '../../../src/practice/files.ts';
import type { ChainId } from '../../../src/practice/profile.ts';
import { startServices } from '../../../src/practice/services.ts';

export interface ProvidersSetup {
  dataDir: string;
  urls: Record<ChainId, string>;
  ports: Record<string, number>;
}

const { dataDir, urls, ports: wanted } = JSON.parse(process.argv[2] ?? '') as ProvidersSetup;
process.on('disconnect', () => process.exit());
const { profile, ports } = await startServices(practiceFiles(dataDir), urls, wanted);
process.send?.({ profile, ports });
