import { clsx } from 'clsx';

/** Stands for what is not known yet. Unlike a skeleton it keeps still, which leaves the processor to the start. */
export function Blank({ className }: { className: string }) {
  return <span aria-hidden className={clsx('block rounded-md bg-hover', className)} />;
}
