import {
  QueryClient,
  QueryObserver,
  skipToken,
  type UseQueryOptions,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import type { Input, Method, Output } from '../../shared/api/contract.ts';
import { call } from './transport.ts';

// The engine is on this computer, so the browser's idea of being offline says nothing about it.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: 'always', retry: false, staleTime: 10_000, gcTime: 60_000 },
    mutations: { networkMode: 'always' },
  },
});

type Options<M extends Method> = Pick<UseQueryOptions<Output<M>>, 'placeholderData' | 'gcTime' | 'staleTime'>;

/** An answer that the engine's events keep current. A null input asks nothing. */
export function useEngine<M extends Method>(method: M, input: Input<M> | null, options: Options<M> = {}) {
  return useQuery<Output<M>>({
    queryKey: [method, input],
    queryFn: input === null ? skipToken : () => call(method, input),
    ...options,
  });
}

/** Has the answer, or the failure, ready for `useEngine`. It counts as in use, and so is kept, until it is released. */
export async function holdAnswer<M extends Method>(method: M, input: Input<M>): Promise<() => void> {
  const observer = new QueryObserver(queryClient, { queryKey: [method, input], queryFn: () => call(method, input) });
  const release = observer.subscribe(() => undefined);
  await observer.refetch({ cancelRefetch: false });
  return release;
}

export function useAction<M extends Method>(method: M, onSuccess?: (output: Output<M>) => unknown) {
  return useMutation({
    mutationFn: (input: Input<M>) => call(method, input),
    onSuccess: (output) => onSuccess?.(output),
  });
}
