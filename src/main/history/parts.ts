import type { CustomEndpoints } from '../market/endpoints.ts';
import type { Http } from '../net/http.ts';
import type { openProviders } from '../providers/registry.ts';
import type { Cache } from '../store/cache.ts';
import type { Database } from '../store/database.ts';
import type { Settings } from '../store/settings.ts';
import type { UserData } from '../store/user-data.ts';
import type { Tracker } from '../tracking/tracker.ts';
import type { TransferContext } from '../transfers/context.ts';
import type { Changes } from './changes.ts';
import type { History } from './history.ts';

export interface HistoryParts extends Omit<TransferContext, 'ownTokens' | 'serverClocks'> {
  database: Database;
  history: History;
  changes: Changes;
  cache: Cache;
  userData: UserData;
  settings: Settings;
  networkKey: string;
  endpoints: CustomEndpoints;
  http: Http;
  operator: ReturnType<typeof openProviders>['operator'];
  /** Null while offline. */
  tracker: Tracker | null;
  offline: boolean;
  /** The database stays open until `work` has settled. It has to end soon after `closing` aborts. */
  keepOpenFor(work: Promise<unknown>): void;
}
