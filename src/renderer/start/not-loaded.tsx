import { common } from '../text/common.ts';
import { shell } from '../text/shell.ts';
import { Button } from '../ui/button.tsx';

export function NotLoaded() {
  return (
    <main className="flex h-dvh">
      <div role="alert" className="m-auto max-w-md px-6 text-center">
        <p className="font-semibold">{shell.notStarted}</p>
        <p className="mt-1 mb-4 text-[13px] leading-5 text-muted">{shell.notLoaded}</p>
        <Button>{common.tryAgain}</Button>
      </div>
    </main>
  );
}
